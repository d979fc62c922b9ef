// A game through openapi-generator's swift6 client.

OpenAPIClientAPIConfiguration.shared.basePath = "http://localhost:8000"

func problem(in error: ErrorResponse) throws -> Problem? {
    guard case .error(_, let reply?, _, _) = error else { return nil }
    return try CodableHelper().decode(Problem.self, from: reply).get()
}

let rules = HouseRules(preset: "tavern", target: 2000)
var game = try await PlayAPI.createGame(newGame: NewGame(players: ["Åse", "Bo"], rules: rules))

do {
    _ = try await PlayAPI.bank(id: game.id)
} catch {
    print(try problem(in: error)?.code ?? "no reply")
}
let moves = Moves(moves: [Move(type: .declareTurn, points: 100)])
game = try await TableAPI.enterMoves(id: game.id, moves: moves)
while let turn = game.turn {
    let dice = turn.player == 1 ? [1, 1, 1, 2, 3, 4] : [2, 2, 3, 3, 4, 6]
    let roll = NewRoll(expectedVersion: game.version, dice: dice, bank: true)
    game = try await PlayAPI.roll(id: game.id, newRoll: roll, idempotencyKey: "roll \(game.version)")
}
print(game.winners, game.players.map(\.total))
