-- What customers have asked for.
CREATE TABLE IF NOT EXISTS shop.orders ( --= def struct orders +3; doc What customers have asked for.
  id int PRIMARY KEY, --= def field orders.id
  "user" int REFERENCES users (id) --= def field orders.user
);

create or replace view recent as --= def struct recent +1
  select id from orders where note = 'CREATE TABLE fake (a int)';

CREATE FUNCTION total(a int) RETURNS int AS $$ --= def function total +2; sig CREATE FUNCTION total(a int)
  SELECT count(*) FROM orders
$$ LANGUAGE sql;

CREATE TRIGGER stamp BEFORE INSERT ON orders FOR EACH ROW EXECUTE FUNCTION touch(); --= def trigger stamp
CREATE TYPE mood AS ENUM ('calm'); --= def type mood
CREATE SEQUENCE numbers; --= def variable numbers
CREATE INDEX by_user ON orders (id);

CREATE TABLE @extschema@.shelves (depth int); --= def struct shelves; def field shelves.depth
CREATE VIEW ${schema}.deep AS SELECT 1; --= def struct deep
