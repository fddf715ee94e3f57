-- Writes ARGV[1], for ARGV[2] milliseconds if given. Returns nil if the key is leased.
if redis.call('EXISTS', KEYS[2]) == 1 then return false end
if ARGV[2] then
  redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
else
  redis.call('SET', KEYS[1], ARGV[1])
end
return 0
