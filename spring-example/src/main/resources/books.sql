insert into book (id, title, cents) select x, 'Tide tables, volume ' || x, 900 + x from system_range(1, 1000) where x not in (select id from book);
