-- Arguments: method, body, header ("Name: value"; a % in it becomes a count), then the paths.
local method, body, name, value, paths, sent = nil, nil, nil, nil, {}, 0

function init(args)
  method, body = args[1], args[2] ~= "" and args[2] or nil
  name, value = args[3]:match("^(.-): (.*)$")
  for index = 4, #args do paths[#paths + 1] = args[index] end
end

function request()
  sent = sent + 1
  local headers = { ["Content-Type"] = "application/json" }
  if name then headers[name] = value:gsub("%%", sent) end
  return wrk.format(method, paths[sent % #paths + 1], headers, body)
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format("%f %f %d\n", summary.requests / summary.duration * 1e6,
    latency:percentile(99) / 1000, errors.status + errors.connect + errors.read + errors.write + errors.timeout))
end
