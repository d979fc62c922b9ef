// A whole game with typos, played through the functions of the manual's quick start.

import farkle.infrastructure.Serializer.gson
import farkle.models.*

fun refusal(move: () -> Game) = try {
    "accepted as version ${move().version}"
} catch (refused: Refused) {
    refused.problem.code
}

fun main() {
    val rules = HouseRules(preset = "tavern", target = 2000)
    val id = send("/games", NewGame(listOf("Åse", "Bo"), rules = rules)).id
    val path = "/games/$id"
    val changes = follow(id).iterator()
    changes.next()

    println(refusal { send("$path/rolls", NewRoll(listOf(1, 1, 1, 2, 3))) })
    println(refusal { send("$path/rolls", NewRoll(listOf(1, 1, 1, 2, 3, 7))) })
    val waiting = send("$path/rolls", NewRoll(listOf(1, 1, 1, 2, 3, 4))).turn!!
    send("$path/keeps", NewKeep(waiting.keepOptions[0].dice, bank = true))
    send("$path/turns", NewTurn(1500)) // 150 was meant
    send("$path/turns/2", Correction(150), "PUT")
    send("$path/farkles", NewMove()) // tapped by mistake
    val undone = send("$path/undo", Undo())
    println(refusal { send("$path/turns", NewTurn(1000, expectedVersion = undone.version - 1)) })
    val last = Move(Move.Type.declare_turn, points = 1000)
    val game = send("$path/moves", Moves(listOf(last), undone.version))
    println("${game.winners} ${game.players.map { it.total }} at version ${game.version}")

    // An export goes back in through its JSON.
    val file = gson.fromJson(connect("$path/export").reply(), Export::class.java)
    println(send("/imports", gson.fromJson(gson.toJson(file), Import::class.java)).status)

    println((2..game.version).map { changes.next().entry.type })
    connect(path).apply { requestMethod = "DELETE" }.reply()
    println(if (changes.hasNext()) "The stream goes on." else "The stream has ended.")
}
