"""Define the Redis key layout and the Lua scripts that read and write it atomically.

Upstash limits a request to 10 MB and a key to 100 MB, so large values travel in chunks, and a log spans several keys.
Each key is `PREFIX` + part + ":" + the record's key, and expires with the record.

| Part | Type | Holds |
|---|---|---|
| `record` | hash | `data`, `version`, `group`, `drop_at`, and counters for the parts below |
| `log` | list | For each entry, `@N` if it is in segment N; in format 1, the entry itself |
| `segment:N` | hash | Entries by index |
| `positions` | hash | Log indexes by entry id |
| `file:NAME` | string | A file in base64 |
| `sizes`, `temporary` | hash, sorted set | Each file's size; each temporary file's drop time |
| `files` | hash | The files of format 1, in chunks |
"""

from formwright.server.stores.base import MAX_BATCH_BYTES

PREFIX = "formwright:1:"
"""The number changes only for a layout that cannot read the previous one in place."""
CHANGES_CHANNEL = f"{PREFIX}changes"
QUOTA_EXCEEDED = -2

_SEGMENT_BYTES = 32 * 1024 * 1024
_REPLY_CHUNK_BYTES = 2 * MAX_BATCH_BYTES
_SCRATCH_TTL_SECONDS = 300

_COMMON_PRELUDE = f"""
local key, record = ARGV[1], KEYS[1]
local function get_key(part) return '{PREFIX}' .. part .. ':' .. key end
local function get_field(name) return redis.call('HGET', record, name) end
"""

# A full Redis rejects a script only at its first write, so a script that adds data does so first.
_WRITE_PRELUDE = f"""{_COMMON_PRELUDE}
local log, positions, sizes, temporary = get_key('log'), get_key('positions'), get_key('sizes'), get_key('temporary')
local function apply_expiry(target, latest)
  local at = tonumber(get_field('drop_at'))
  if latest then at = math.min(at or math.huge, tonumber(latest)) end
  if at then redis.call('PEXPIREAT', target, string.format('%.0f', at)) else redis.call('PERSIST', target) end
end
local function visit_keys(visit)
  for _, name in ipairs(redis.call('HKEYS', sizes)) do
    visit(get_key('file:' .. name), redis.call('ZSCORE', temporary, name))
  end
  for index = 0, tonumber(get_field('segment') or 0) do visit(get_key('segment:' .. index)) end
  for _, target in ipairs({{log, positions, sizes, temporary, get_key('files'), record}}) do visit(target) end
end
local function read_value(argument)
  if argument:sub(1, 1) ~= '@' then return argument end
  local staging, chunks = get_key('staging:' .. argument), {{}}
  for index = 1, tonumber(argument:match('%d+$')) do chunks[index] = assert(redis.call('HGET', staging, index)) end
  return table.concat(chunks), staging
end
local function publish_change() redis.pcall('PUBLISH', '{CHANGES_CHANNEL}', key) end
local function has_receipt(request_id) return redis.call('EXISTS', get_key('receipt:' .. request_id)) == 1 end
local function write_receipt(request_id)
  redis.call('SET', get_key('receipt:' .. request_id), 1, 'EX', {_SCRATCH_TTL_SECONDS})
end
"""

# ARGV[2] is the offset at which the reply starts. A chunk ends on a UTF-8 character boundary.
_READ_PRELUDE = f"""{_COMMON_PRELUDE}
local function create_reply(text, ...)
  local last = ARGV[2] + {_REPLY_CHUNK_BYTES}
  while last < #text and text:byte(last + 1) >= 128 and text:byte(last + 1) < 192 do last = last - 1 end
  return {{text:sub(ARGV[2] + 1, last), #text, ...}}
end
"""

STAGE_CHUNK = f"""{_COMMON_PRELUDE}
local staging = get_key('staging:' .. ARGV[2])
redis.call('HSET', staging, ARGV[3], ARGV[4])
return redis.call('EXPIRE', staging, {_SCRATCH_TTL_SECONDS})
"""

GET_RECORD = f"""{_READ_PRELUDE}
local fields = redis.call('HMGET', record, 'data', 'version', 'group', 'drop_at')
return fields[1] and create_reply(unpack(fields))
"""

# Clients repeat a request whose reply was lost. The receipt tells that repeat from a conflicting write.
PUT_RECORD = f"""{_WRITE_PRELUDE}
local request_id, version, drop_at, group = ARGV[2], ARGV[3], ARGV[5], ARGV[6]
if has_receipt(request_id) then return 1 end
if (get_field('version') or '0') ~= version then return 0 end
local data, staging = read_value(ARGV[4])
redis.call('HSET', record, 'version', version + 1, 'data', data, 'drop_at', drop_at)
if staging then redis.call('DEL', staging) end
if redis.call('HSETNX', record, 'group', group) == 1 and group ~= '' then
  local members = '{PREFIX}group:' .. group
  redis.call('ZADD', members, (redis.call('ZRANGE', members, -1, -1, 'WITHSCORES')[2] or 0) + 1, key)
end
visit_keys(apply_expiry) write_receipt(request_id) publish_change()
return 1
"""

DELETE_RECORD = f"""{_WRITE_PRELUDE}
if has_receipt(ARGV[2]) then return 1 end
if redis.call('EXISTS', record) == 0 then return 0 end
visit_keys(function(target) redis.call('UNLINK', target) end) write_receipt(ARGV[2]) publish_change()
return 1
"""

REMOVE_STALE_MEMBER = f"""{_COMMON_PRELUDE}
if get_field('group') ~= ARGV[2] then redis.call('ZREM', '{PREFIX}group:' .. ARGV[2], key) end
return 1
"""

SET_DEFAULT_DROP_TIME = f"""{_WRITE_PRELUDE}
if get_field('drop_at') == '' then redis.call('HSET', record, 'drop_at', ARGV[2]) visit_keys(apply_expiry) end
return 1
"""

APPEND_ENTRY = f"""{_WRITE_PRELUDE}
local existing_index = redis.call('HGET', positions, ARGV[3])
if existing_index then return tonumber(existing_index) end
if get_field('version') ~= ARGV[2] then return false end
if tonumber(get_field('log_bytes') or 0) >= tonumber(ARGV[5]) then return {QUOTA_EXCEEDED} end
local entry, staging = read_value(ARGV[4])
redis.call('HINCRBY', record, 'log_bytes', #entry)
if redis.call('HINCRBY', record, 'segment_bytes', #entry) > {_SEGMENT_BYTES} then
  redis.call('HINCRBY', record, 'segment', 1) redis.call('HSET', record, 'segment_bytes', #entry)
end
local number = get_field('segment') or '0'
local segment, index = get_key('segment:' .. number), redis.call('RPUSH', log, '@' .. number) - 1
redis.call('HSET', segment, index, entry) redis.call('HSET', positions, ARGV[3], index)
if staging then redis.call('DEL', staging) end
if get_field('drop_at') ~= '' then apply_expiry(log) apply_expiry(segment) apply_expiry(positions) end
publish_change()
return -1
"""

READ_ENTRIES = f"""{_READ_PRELUDE}
local entries, total_bytes = {{}}, 0
for index = tonumber(ARGV[3]), ARGV[4] - 1 do
  local entry = redis.call('LINDEX', get_key('log'), index)
  if entry and entry:sub(1, 1) == '@' then entry = redis.call('HGET', get_key('segment:' .. entry:sub(2)), index) end
  if not entry then break end
  total_bytes = total_bytes + #entry
  if total_bytes > {MAX_BATCH_BYTES} and #entries > 0 then break end
  entries[#entries + 1] = entry
end
return create_reply(table.concat(entries, '\\n'))
"""

# Redis deletes an expired file itself. Its size is subtracted from the usage here, before the quota is checked.
PUT_FILE = f"""{_WRITE_PRELUDE}
local name, size, drop_at, quota, now = ARGV[2], tonumber(ARGV[4]), ARGV[5], tonumber(ARGV[6]), ARGV[7]
if redis.call('EXISTS', record) == 0 then return 0 end
local used_bytes = redis.call('HINCRBY', record, 'file_bytes', 0)
for _, expired in ipairs(redis.call('ZRANGEBYSCORE', temporary, '-inf', now)) do
  used_bytes = redis.call('HINCRBY', record, 'file_bytes', 0 - redis.call('HGET', sizes, expired))
  redis.call('HDEL', sizes, expired) redis.call('ZREM', temporary, expired)
end
if redis.call('HEXISTS', sizes, name) == 0 then
  if used_bytes + size > quota then return {QUOTA_EXCEEDED} end
  redis.call('HSET', sizes, name, size) redis.call('HINCRBY', record, 'file_bytes', size)
elseif not redis.call('ZSCORE', temporary, name) then
  return 1
end
redis.call('SET', get_key('file:' .. name), ARGV[3]) redis.call('ZADD', temporary, drop_at, name)
apply_expiry(get_key('file:' .. name), drop_at) apply_expiry(sizes) apply_expiry(temporary)
return 1
"""

RETAIN_FILES = f"""{_WRITE_PRELUDE}
for index = 2, #ARGV do
  if redis.call('EXISTS', get_key('file:' .. ARGV[index])) == 0
    and redis.call('HEXISTS', get_key('files'), 'pieces:' .. ARGV[index]) == 0 then return 0 end
end
for index = 2, #ARGV do redis.call('ZREM', temporary, ARGV[index]) apply_expiry(get_key('file:' .. ARGV[index])) end
return 1
"""
