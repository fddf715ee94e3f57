-- Writes if the condition holds, and replies as remove.lua does.
local fetches, condition, payload = ARGV[1], ARGV[2], ARGV[3]
if redis.call('EXISTS', KEYS[2]) == 1 then return false end
local old
if fetches == '1' then
  old = redis.call('GET', KEYS[1]) or 0
else
  old = redis.call('EXISTS', KEYS[1])
end
if old == 0 then
  if condition ~= 'IF_PRESENT' then store(ARGV[4], ARGV[5], payload) end
elseif condition ~= 'IF_ABSENT' then
  store(ARGV[6], ARGV[7], payload)
end
return old
