-- For wrk: posts the pastes of a NUL-separated file in turn, each with a line that no other request has.
local pastes, sent, target = {}, 0, nil

function init(arguments)
  target = arguments[2]
  for paste in assert(io.open(arguments[1], "rb")):read("*a"):gmatch("[^%z]+") do
    pastes[#pastes + 1] = paste
  end
end

function request()
  sent = sent + 1
  local body = "Starting job " .. sent .. "\n" .. pastes[sent % #pastes + 1]
  return wrk.format("POST", target:format(sent), {["Content-Type"] = "text/plain"}, body)
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format("RESULT %f %f %f %f %d\n", summary.requests / summary.duration * 1e6,
    latency.mean / 1e6, latency:percentile(50) / 1e6, latency:percentile(99) / 1e6,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
