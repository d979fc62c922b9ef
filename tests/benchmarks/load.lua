-- Arguments: method, body, headers (lines of "Name: value"; a % becomes a count), the games' turns
-- so far or "", and then the paths. With turns, every second request is a watcher's, who reads the
-- latest turn of a game whose move has been answered.
local method, body, lines, turns, paths = nil, nil, nil, nil, {}
local sent, watchers_turn, BEHIND = 0, false, 32

function init(args)
  method, body, lines, turns = args[1], args[2] ~= "" and args[2] or nil, args[3], tonumber(args[4])
  for index = 5, #args do paths[#paths + 1] = args[index] end
end

function request()
  if watchers_turn then
    watchers_turn = false
    local move = sent - 1 - BEHIND
    local after = turns + math.floor(move / #paths)
    return wrk.format("GET", (paths[move % #paths + 1]:gsub("rolls$", "turns?after=" .. after)))
  end
  local path, headers = paths[sent % #paths + 1], { ["Content-Type"] = "application/json" }
  sent, watchers_turn = sent + 1, turns ~= nil
  for name, value in lines:gmatch("([^:\n]+): ([^\n]*)") do headers[name] = value:gsub("%%", sent) end
  return wrk.format(method, path, headers, body)
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format("%f %f %d\n", summary.requests / summary.duration * 1e6,
    latency:percentile(99) / 1000, errors.status + errors.connect + errors.read + errors.write + errors.timeout))
end
