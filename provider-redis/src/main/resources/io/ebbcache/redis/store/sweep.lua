-- KEYS are pairs of an entry and its lease. As ARGV[1] says, it voids every lease, or only those of
-- absent entries, or voids them and drops the entries. Returns how many it dropped.
local dropped = 0
for i = 1, #KEYS, 2 do
  if ARGV[1] ~= 'VOID_CREATIONS' or redis.call('EXISTS', KEYS[i]) == 0 then void(KEYS[i + 1]) end
  if ARGV[1] == 'DROP' then dropped = dropped + redis.call('UNLINK', KEYS[i]) end
end
return dropped
