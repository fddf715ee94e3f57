-- Returns nil if the key is leased, the old value if ARGV[1] asks for it, or whether there was one.
if redis.call('EXISTS', KEYS[2]) == 1 then return false end
if ARGV[1] == '1' then return redis.call('GETDEL', KEYS[1]) or 0 end
return redis.call('DEL', KEYS[1])
