CREATE FUNCTION touch() RETURNS trigger AS $body$ --= def function touch +4
BEGIN
  IF NEW.id > 0 THEN NEW.seen := now(); END IF;
  RETURN NEW;
END; $body$ LANGUAGE plpgsql;

DELIMITER //
CREATE DEFINER=`root`@`%` PROCEDURE `sweep`(IN days INT) --= def function sweep +3
BEGIN
  WHILE days > 0 DO DELETE FROM carts; END WHILE;
END //
DELIMITER ;

CREATE TRIGGER stamp AFTER INSERT ON carts --= def trigger stamp +3
BEGIN
  UPDATE carts SET seen = CASE WHEN 1 THEN 'a;' END;
END;

CREATE TABLE [dbo].[lines] ([id] INT IDENTITY (1, 1)) ON [PRIMARY]; --= def struct lines
