-- Makes the change of the holder of the token ARGV[1], and ends the lease if ARGV[2] says so.
-- Returns 1 if the entry changed, 0 if not, and -1 if the lease is lost. A removal is always safe.
local token, ends, change = ARGV[1], ARGV[2] == '1', ARGV[3]
local lease = redis.call('GET', KEYS[2])
local held = lease and lease:sub(1, 32) == token
if held and ends then redis.call('DEL', KEYS[2]) end
if change == 'remove' then
  if not held then void(KEYS[2]) end
  return redis.call('DEL', KEYS[1])
end
if not held then return -1 end
if change == 'expire' then
  local stored = redis.call('GET', KEYS[1])
  return stored and store(ARGV[4], ARGV[5], stored:sub(#header_of(stored) + 1)) or 0
end
if lease:sub(33, 33) == 'v' then return 0 end
return store(ARGV[4], ARGV[5], ARGV[6])
