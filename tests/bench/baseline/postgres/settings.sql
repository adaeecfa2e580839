-- Read first by every script. Joins, sorts and staging stay in memory.
SET work_mem = '256MB';
SET maintenance_work_mem = '256MB';
SET temp_buffers = '512MB';
SET jit = off;
SET TimeZone = 'UTC';
