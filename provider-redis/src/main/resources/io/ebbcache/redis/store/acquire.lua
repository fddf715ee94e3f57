-- Takes the lease for the token ARGV[1] and ARGV[2] milliseconds, or if ARGV[3] says so takes it
-- again. Returns nil if it cannot, or whether it had been voided, the entry's life and its value.
local token, again = ARGV[1], ARGV[3] == '1'
local lease = redis.call('GET', KEYS[2])
if again then
  if not lease or lease:sub(1, 32) ~= token then return false end
elseif lease then
  return false
end
local stored = redis.call('GET', KEYS[1])
redis.call('SET', KEYS[2], token .. 'h', 'PX', ARGV[2])
return {lease and lease:sub(33, 33) == 'v' and 1 or 0, redis.call('PTTL', KEYS[1]), stored}
