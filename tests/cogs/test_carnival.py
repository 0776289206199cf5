"""The carnival at a table."""

from tests.cogs.room import buttons, refusal, text


async def gather(room, *guests, role=None):
    await room.ann.slash("carnival")
    if role:
        await room.ann.choose(room.board, role)
    for guest in guests:
        await guest.click(room.board, "Join")
    await room.ann.click(room.board, "Begin")


async def type_in(player, cards):
    return await player.submit(await player.press("Type"), cards=cards)


async def test_a_hosted_round_keeps_every_pick_secret_until_the_reveal(room):
    await gather(room, room.bob, room.cy, role="ann, instead of playing")
    assert buttons(room.ann.hand) == {}
    await room.bob.press("♢ Diamonds", "10♢", "♡ Hearts", "7♡", "2♡", "Undo", "♤ Spades", "A♤", "Lock in")
    assert "bob · ready\n⏳ cy · picking" in text(room.board)
    await room.restart()
    await type_in(room.cy, "c2 d7 h2 sq")
    await room.cy.press("Lock in")
    await room.ann.click(room.reminders[0], "My hand")
    assert "From 1 to 3" in text(room.ann.hand)
    assert not any(suit in text(message) for message in room.messages(room.ann) for suit in "♠♥♦♣")
    await type_in(room.ann, "DTH7SA")
    await room.ann.press("Lock in")
    shown = text(room.board)
    assert "Congratulations bob! You have won!" in shown
    assert "bob: 4**\n```\n[10♦✓ 7♥✓ A♠✓]" in shown
    assert "cy: 1**\n```\n2♣ [7♦≈ 2♥≈ Q♠≈]" in shown
    assert len(room.board.attachments) == 1
    assert "Rematch" in buttons(room.board)


async def test_the_role_of_picking_the_golden_sequence_follows_the_host(room):
    await room.ann.slash("carnival")
    await room.ann.choose(room.board, "ann, instead of playing")
    assert "lobby closes" in text(room.board)
    await room.bob.click(room.board, "Join")
    await room.ann.slash("uno host", player=room.bob)
    await room.wait(120)
    assert "bob picks the golden sequence" in text(room.board)
    assert "Random" in buttons(room.ann.hand)
    await room.bob.click(room.board, "Leave")
    assert "The bot draws the golden sequence" in text(room.board)


async def test_the_golden_length_is_the_fewest_that_may_be_picked(room):
    await gather(room, role="The bot draws 2 cards")
    await room.ann.press("A♤")
    assert "Lock in" not in buttons(room.ann.hand)
    await room.ann.press("Random")
    assert "A♤" not in buttons(room.ann.hand)
    await room.ann.press("Lock in")
    assert len(text(room.board).split("```")[1].split()) == 2


async def test_a_refused_pick_is_kept_for_mending(room):
    await gather(room)
    assert "Card 2" in refusal(await type_in(room.ann, "SA X5 H2"))
    assert (await room.ann.press("Type")).modal["components"][0]["component"]["value"] == "SA X5 H2"
    await type_in(room.ann, "SA" * 11)
    assert "too many" in text(room.ann.hand)
    await type_in(room.ann, "SA S5 H2")
    assert (await room.ann.press("Type")).modal["components"][0]["component"]["value"] == "A♠ 5♠ 2♥"


async def test_absent_players_and_an_absent_host_hold_nothing_up(room):
    await gather(room, room.bob, room.cy, role="ann, instead of playing")
    await room.bob.press("A♤")
    await room.wait(180)
    assert "**ann** now picks" in text(room.board)
    await room.wait(120)
    assert "Golden sequence" in text(room.board)
    assert "cy" not in text(room.board)
    assert room.reminders == []


async def test_a_round_that_nobody_touches_ends_by_itself(room):
    await room.ann.slash("carnival")
    await room.wait(120 + 180)
    assert "Nobody picked" in text(room.board)


async def test_ten_players_fit_and_the_reveal_needs_no_picture(room):
    guests = [room.member("*" * 31 + str(number)) for number in range(9)]
    await gather(room, *guests)
    assert "table is full" in refusal(await room.bob.click(room.board, "Join"))
    for guest in guests:
        await guest.press("Random", "Lock in")
    await room.restart()
    room.env.inject_error("PATCH", "/channels/*", status=403, code=50013)
    await room.ann.press("Random")
    await room.wait(180)
    assert text(room.board).count("```") == 2 * 11
