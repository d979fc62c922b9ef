"""An error reply. Each fact in its sentence is also a field."""

from .reply_fields import Reply, array, integer, integers, points, text
from .rules import KeepOptionSchema


class FieldErrorSchema(Reply):
    pointer = text("A JSON pointer into the body, or the name of a parameter after a slash.")
    code = text(examples=["required", "unknown_field", "wrong_type", "out_of_range"])
    detail = text()
    value = text("What the cell holds, if the fault is in a spreadsheet.", required=False)


class ColumnSchema(Reply):
    heading = text("Empty if the column has none.")
    role = text(
        "What the column is read as.",
        examples=["date", "game", "name", "total", "place", "won", "skip"],
    )


class ProblemSchema(Reply):
    type = text("Always `about:blank`: `code` tells problems apart.")
    title = text()
    status = integer()
    code = text()  # the spec lists them, from what its operations declare
    detail = text("A sentence that a player can act on.")
    errors = array(FieldErrorSchema, "Each field that is wrong.", required=False)
    columns = array(ColumnSchema, "How a spreadsheet's columns were read.", required=False)
    expected = integer("The number of dice to roll.", required=False)
    got = integer("The number of dice given.", required=False)
    dice = integers("The dice at fault.", required=False)
    roll = integers("The roll that a keep is taken from.", required=False)
    keep_options = array(KeepOptionSchema, "What can be kept from the roll.", required=False)
    minimum = integer("The least points to bank, or the fewest players.", required=False)
    maximum = integer("The most players.", required=False)
    points = points("What the turn has gathered.", required=False)
    name = text("The name that is taken.", required=False)
    game = text("The game at which both names sat.", required=False)
    instead = text("A later game to open, if this one was deleted.", required=False)
    rule = text("The rule under which no chances can be given.", required=False)
    current_player = integer("The player whose turn it is.", required=False)
    current_version = integer("The version that the game is at.", required=False)
    version = integer("The entry at fault.", required=False)
    turn = integer("The turn of that entry.", required=False)
    round = integer("The round of that entry.", required=False)
    player = integer("The player of that entry.", required=False)
    turns_dropped = integer("The finished turns that `drop_later` would drop.", required=False)
    index = integer("The move at fault in a batch, counted from 0.", required=False)
    cause = text("The code that the entry would be refused with.", required=False)
    limit = integer("The limit that was passed.", required=False)
    retry_after = integer("The seconds to wait before trying again.", required=False)
