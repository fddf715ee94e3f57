-- KEYS[1] is a cache's change log. Records a change in its field ARGV[1] if ARGV[2] says so, and
-- returns the microseconds since the last one there or in the field 'all'.
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
redis.call('HSETNX', KEYS[1], 'all', string.format('%d', now))
local marks = redis.call('HMGET', KEYS[1], 'all', ARGV[1])
local last = math.max(tonumber(marks[1]), tonumber(marks[2]) or 0)
if ARGV[2] == '1' then
  last = math.max(last, now)
  redis.call('HSET', KEYS[1], ARGV[1], string.format('%d', last))
end
return math.max(0, now - last)
