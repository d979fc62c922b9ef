// A game through openapi-generator's Dart models. The test adds them as the parts of this library.
// @dart=2.18
library openapi.api;

import 'dart:convert';
import 'dart:io';

// PARTS

// The models compare lists with this. The generated library takes it from package:collection.
const _deepEquality = _NeverCompared();

class _NeverCompared {
  const _NeverCompared();
  bool equals(Object? one, Object? other) => throw UnimplementedError();
}

Future<dynamic> send(String method, String path, [Object? body]) async {
  final client = HttpClient();
  final request = await client.openUrl(method, Uri.parse('http://localhost:8000$path'));
  if (body != null) request.add(utf8.encode(jsonEncode(body)));
  final reply = await utf8.decodeStream(await request.close());
  client.close();
  return jsonDecode(reply);
}

Future<Game> write(String method, String path, Object body) async {
  final reply = await send(method, path, body);
  return reply['code'] == null ? Game.fromJson(reply)! : throw Exception(reply['detail']);
}

Future<void> main() async {
  final own = HouseCombination(dice: [2, 3, 4], points: 200);
  final rules = HouseRules(preset: 'tavern', combinations: [own]);
  var game = await write('POST', '/games', NewGame(players: ['Åse', 'Bo'], rules: rules));
  final path = '/games/${game.id}';
  final lower = HouseRules(target: 2000, combinations: null);
  await write('PATCH', path, GameChange(rules: lower));

  print(Problem.fromJson(await send('POST', '$path/banks', NewMove()))!.code);
  final move = Move(type: MoveTypeEnum.declareTurn, points: 100);
  game = await write('POST', '$path/moves', Moves(moves: [move]));
  while (game.turn != null) {
    final dice = game.turn!.player == 1 ? [1, 1, 1, 2, 3, 4] : [2, 2, 3, 3, 6, 6];
    game = await write('POST', '$path/rolls', NewRoll(dice: dice, bank: true));
  }
  print('${game.winners} ${game.players.map((player) => player.total).toList()}');

  final file = ModelExport.fromJson(await send('GET', '$path/export'));
  print((await write('POST', '/imports', ModelImport.fromJson(jsonDecode(jsonEncode(file)))!)).status);
}
