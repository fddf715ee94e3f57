-- What the scripts know of an entry and its lease. See Envelope and Lease for their layouts.
local FIXED, CAPPED = 1, 2

local function header_of(stored)
  return stored:sub(1, stored:byte(2) == CAPPED and 10 or 2)
end

-- A life is milliseconds, 'forever', or 'keep' for the deadline and header that the entry has.
local function store(header, life, payload)
  if life == 'keep' then
    local old = redis.call('GETRANGE', KEYS[1], 0, 9)
    if old == '' then return 0 end
    if old:byte(1) == header:byte(1) then header = header_of(old) end
    redis.call('SET', KEYS[1], header .. payload, 'KEEPTTL')
  elseif life == 'forever' then
    redis.call('SET', KEYS[1], header .. payload)
  elseif life == '0' then
    return redis.call('DEL', KEYS[1])
  else
    redis.call('SET', KEYS[1], header .. payload, 'PX', life)
  end
  return 1
end

local function void(lease)
  if redis.call('EXISTS', lease) == 1 then redis.call('SETRANGE', lease, 32, 'v') end
end

