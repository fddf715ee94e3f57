-- Returns the milliseconds that the entry has left, and its value.
return {redis.call('PTTL', KEYS[1]), redis.call('GET', KEYS[1])}
