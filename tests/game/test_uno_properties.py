"""What holds throughout any game: seeded random play under random house rules, with joins, leaves and time-outs."""

import random
from collections import Counter
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from game.interface import Moment, Stage
from game.refusal import Refusal
from game.uno.cards import COLORS, is_wild
from game.uno.editions import CLASSIC
from game.uno.editions.classic import DECK
from game.uno.events import EventKind
from game.uno.game import UnoGame
from game.uno.house import HAND_SIZES, Rules, Stacking
from game.uno.legality import objection
from game.uno.moves import UnoMove, Verb
from game.uno.record import read_record, start_of, steps
from game.uno.rules import apply
from game.uno.view import view_of

GAMES = 60
SWITCHES = ("jump_in", "seven_zero", "draw_until_playable", "forced_play", "challenge", "uno_calls", "play_on")
OFFERED = ("draw", "pass", "challenge", "call", "catch")


def moves_of(state, seat):
    """What the seat's own view offers it, as buttons would."""
    view = view_of(state, seat)
    moves = [UnoMove(verb) for verb in sorted(view.allowed)]
    if view.on_turn and view.color is None:
        moves += [UnoMove("color", color=color) for color in COLORS]
    for card in view.playable:
        if is_wild(card):
            moves += [UnoMove("play", card, color) for color in COLORS]
        elif view.rules.seven_zero and card[1] == "7" and len(view.hand) > 1:
            moves += [UnoMove("play", card, target=other) for other in view.opponents]
        else:
            moves.append(UnoMove("play", card))
    return moves


def advance(game, rng, moment):
    state, luck = game.round, rng.random()
    if luck < 0.01:
        return game.leave(rng.choice(state.players), moment)
    if luck < 0.02 and not objection(state, len(state.hands), UnoMove("join")):
        return game.join(len(state.hands), moment)
    if luck < 0.06:
        return game.time_out(moment)
    seat = rng.choice(state.players)
    if not moves_of(state, seat):
        seat = state.turn
    moves = moves_of(state, seat)
    plays = [move for move in moves if move.verb == "play"]
    return game.play(seat, rng.choice(plays if plays and rng.random() < 0.8 else moves), moment)


def random_game(seed):
    rng = random.Random(seed)
    switches = {name: rng.random() < 0.5 for name in SWITCHES}
    rules = Rules(stacking=rng.choice(get_args(Stacking)), hand_size=rng.choice(HAND_SIZES), **switches)
    game = [UnoGame(rules).begin(range(2 + seed % 9), Moment(0, f"seed {seed}"))]
    while game[-1].stage is Stage.PLAYING:
        assert len(game) < 5000, f"game {seed} does not end"
        game.append(advance(game[-1], rng, Moment(2 * len(game), "")))
    return game


@pytest.fixture(scope="module")
def games():
    """Each game as the list of its stages, from the deal to the end."""
    return [random_game(seed) for seed in range(GAMES)]


@pytest.fixture(scope="module")
def states(games):
    return [stage.round for game in games for stage in game]


def test_the_games_reach_every_kind_of_event(states):
    of_other_editions = {"also", "again", "flip", "shed", "knockout"}
    assert {event.kind for state in states for event in state.history[-6:]} == set(
        get_args(EventKind)
    ) - of_other_editions


def test_the_108_cards_are_conserved(states):
    deck = Counter(DECK)
    for state in states:
        assert Counter(sum(state.hands, state.draw + state.discard)) == deck


def test_the_player_on_turn_holds_cards_and_can_always_move(states):
    for state in states:
        if state.turn is None:
            assert state.winner is not None
            continue
        moves = moves_of(state, state.turn)
        assert len(state.players) >= 2
        assert all(state.hands[seat] for seat in state.players)
        assert {move.verb for move in moves} & {"play", "draw", "pass", "color"}
        assert not any(objection(state, state.turn, move) for move in moves)


def test_an_exposed_player_holds_one_card_and_has_not_called(states):
    exposed = [state for state in states if state.exposed is not None]
    assert exposed
    assert all(len(state.hands[state.exposed]) == 1 and state.exposed not in state.called for state in exposed)


def test_a_move_is_accepted_just_if_it_was_offered_and_never_changes_the_round_it_was_given(states):
    rng, outcomes = random.Random(0), Counter()
    for state in states:
        seat = rng.randint(-1, len(state.hands)) if rng.random() < 0.5 else state.turn or 0
        verb = rng.choice(get_args(Verb))
        hand = view_of(state, seat).hand
        card = rng.choice(hand or CLASSIC.cards) if verb == "play" else None
        move = UnoMove(verb, card, rng.choice((None, "blue")) if verb in ("play", "color") else None)
        saved = msgspec.json.encode(state)
        try:
            apply(state, seat, move)
            accepted = True
        except Refusal:
            accepted = False
        assert msgspec.json.encode(state) == saved
        if verb in (*OFFERED, "play", "color"):
            assert accepted == (move in moves_of(state, seat))
        outcomes[accepted] += 1
    assert min(outcomes[True], outcomes[False]) > 1000


def test_saved_state_reads_back_equal(games):
    decoder = msgspec.json.Decoder(UnoGame)
    for game in games:
        for stage in game:
            assert decoder.decode(msgspec.json.encode(stage)) == stage


def test_no_view_depends_on_hidden_cards(states):
    rng = random.Random(0)

    def others(cards):
        return tuple(rng.choices(DECK, k=len(cards)))

    for state in states:
        viewer = rng.choice((None, state.turn, rng.randrange(len(state.hands))))
        hands = tuple(hand if seat == viewer else others(hand) for seat, hand in enumerate(state.hands))
        changed = replace(state, seed="another", hands=hands, draw=others(state.draw))
        if state.drawn and viewer != state.turn:
            changed.drawn = rng.choice(DECK)
        if state.suspect:
            changed.suspect = replace(state.suspect, hand=others(state.suspect.hand))
        if state.shown and viewer != state.shown.to:
            changed.shown = replace(state.shown, hand=others(state.shown.hand))
        assert view_of(changed, viewer) == view_of(state, viewer)


def test_the_history_names_no_card_that_was_not_face_up(games):
    for game in games:
        face_up = {None}
        for stage in game:
            face_up.add(stage.round.top)
            assert {event.card for event in stage.round.history} <= face_up


def test_a_finished_game_s_record_replays_to_the_same_end(games):
    for game in games:
        record = read_record(game[-1].record())
        *_, (end, _) = steps(start_of(record), record.moves)
        assert replace(end, steps=0) == replace(game[-1].round, steps=0)


def test_everyone_has_a_place_at_the_end_and_the_winner_is_first(games):
    for *_, end in games:
        ranks = end.ranks()
        assert sorted(ranks) == list(range(len(end.round.hands)))
        assert [seat for seat, place in ranks.items() if place == 1] == [end.round.winner]
