-- Gives the lease of the token ARGV[1] another ARGV[2] milliseconds; 0 ends it. ARGV[3], if given,
-- names the lease that its holder waits for.
local lease = redis.call('GET', KEYS[1])
if not lease or lease:sub(1, 32) ~= ARGV[1] then return 0 end
if ARGV[3] then redis.call('SET', KEYS[1], lease:sub(1, 33) .. ARGV[3]) end
return redis.call('PEXPIRE', KEYS[1], ARGV[2])
