-- Gives an entry that is read the life ARGV[1], as far as its header allows, and returns its value.
-- With a digest in ARGV[2], it touches only that very value, and returns nothing.
local stored = redis.call('GET', KEYS[1])
if not stored or (ARGV[2] and redis.sha1hex(stored) ~= ARGV[2]) then return false end
local life, kind = tonumber(ARGV[1]), stored:byte(2)
if stored:byte(1) == 1 and kind ~= FIXED then
  if kind == CAPPED then
    local most = redis.call('PTTL', KEYS[1]) + struct.unpack('>I8', stored, 3)
    life = math.min(life or most, most)
    redis.call('SETRANGE', KEYS[1], 2, struct.pack('>I8', most - life))
  end
  if life then
    redis.call('PEXPIRE', KEYS[1], string.format('%d', life))
  else
    redis.call('PERSIST', KEYS[1])
  end
end
return not ARGV[2] and stored
