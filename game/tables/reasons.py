"""Why a table refuses."""

from game.i18n import N_
from game.refusal import Reason


class TableReason(Reason):
    NO_TABLE = N_("There is no game here. Start one with `/uno start` or `/carnival`.")
    OVER = N_("That game is over. Start a new one with `/uno start` or `/carnival`.")
    TAKEN = N_("This channel already has a table. Find it with `/uno table`. Its host can close it with `/uno end`.")
    OUTDATED = N_("That button was out of date, so nothing happened. Look again, then choose.")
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
    NO_COMPUTERS = N_("Computer players can join classic UNO only.")
