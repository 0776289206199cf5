"""Why a table refuses."""

from game.i18n import N_
from game.refusal import Reason


class TableReason(Reason):
    NO_TABLE = N_("There is no game here. Start one with `/uno start` or `/carnival`.")
    OVER = N_("That game is over. Start a new one with `/uno start` or `/carnival`.")
    TAKEN = N_("This channel already has a table. Find it with `/uno table`. Its host can close it with `/uno end`.")
    OUTDATED = N_("That button was out of date, so this click did nothing. In a double click, only the first counts.")
    NOT_SEATED = N_("You are not at this table. Click Join if its board offers that, or wait for the next game.")
    NOT_A_PLAYER = N_("A rematch is for those who played. Start your own game with `/uno start` or `/carnival`.")
    ALREADY_SEATED = N_("You are already at this table. See your cards with `/uno hand`.")
    BANNED = N_("You were removed from this table and cannot rejoin it or its rematches.")
    LEFT = N_("You have been in this round already, so you cannot join it again.")
    NOT_BEGUN = N_("The cards have not been dealt yet. The host starts the game with Begin.")
    BETWEEN_ROUNDS = N_("This round is over. Click Next round on the board to deal again.")
    BEGUN = N_("The game has already begun.")
    TOO_FEW = N_("There are not enough players yet. This game needs {count} at the table.")
    ALONE = N_("There are not enough players yet. Wait for a friend to join, or click Add computer.")
    NOT_HOST = N_("Only the host, or a member with Manage Messages, can do that.")
    NOT_THERE = N_("That person is not at this table. Choose one of its players.")
    OWN_KICK = N_("To leave the table yourself, use `/uno leave`.")
    NO_COMPUTERS = N_("Computer players can join only UNO, and not simple UNO.")
    ALREADY_HOST = N_("That person is the host already.")
    HOST_BEGINS = N_("Only the host can begin yet. If they stay idle for a minute, anyone at the table can.")
    NEEDS_PAIRS = N_("Partners need 4, 6, 8 or 10 players. Wait for a friend to join, or click Add computer.")
    PAIR_FULL = N_("That pair has two players already. Choose another.")
    NO_PAIRS = N_("This table does not play with partners. The host can change that under Rules.")
    QUIT = N_("You left that game, so its rematch is for the others to open. You can then click Join.")
    AT_STAKE = N_("This game is well under way now, so that would put you in last place. Confirm it under More.")
    BUSY = N_("I am too busy to open a new table just now. Games in play go on. Try again in a minute.")
    NO_HINTS = N_("Hints are only for games against computers alone.")
    NO_VOTE = N_("Nobody is asking to end this game now.")
    HEAT = N_("This table is a heat of a tournament, so it has no host and no rematch.")
    SERVER_BAN = N_("A moderator has banned you from the tables of this server.")
    TOO_MANY_TABLES = N_("You already host {count} tables, which is the limit. `/uno games` lists them: end one first.")
    INVITATIONS_USED = N_("This table has sent all of its {count} invitations. Anyone can still click Join.")
