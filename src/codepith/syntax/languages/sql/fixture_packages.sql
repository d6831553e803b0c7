CREATE OR REPLACE PACKAGE rentals AS --= def module rentals +4
  TYPE ids IS TABLE OF NUMBER;
  PROCEDURE sweep; --= def function rentals.sweep
  FUNCTION total(id IN NUMBER) RETURN NUMBER; --= def function rentals.total
END rentals;
/
CREATE PACKAGE BODY rentals AS --= def module rentals +9
  FUNCTION total(id IN NUMBER) RETURN NUMBER IS --= def function rentals.total +6
    found NUMBER := CASE WHEN id IS NULL THEN 0 END;
    PROCEDURE log IS BEGIN NULL; END;
  BEGIN
    IF id > 0 THEN SELECT count(*) INTO found FROM orders; END IF;
    RETURN found;
  END total;
  PROCEDURE sweep AS BEGIN DELETE FROM carts; END; --= def function rentals.sweep
END;
/
