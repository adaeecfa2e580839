PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE IF NOT EXISTS "sw_model" (
    "table_name" TEXT,
    "kind" TEXT,
    "last_key" INTEGER
);
INSERT INTO sw_model VALUES('dwh.dim_customer','dimension',2);
INSERT INTO sw_model VALUES('dwh.dim_customer_history','history',3);
INSERT INTO sw_model VALUES('dwh.fact_sales','fact',0);
CREATE TABLE IF NOT EXISTS "sw_runs" (
    "process_id" INTEGER PRIMARY KEY,
    "status" TEXT,
    "clock" TIMESTAMPTZ_TEXT,
    "started_at" TIMESTAMPTZ_TEXT,
    "seconds" REAL,
    "overrode_guards" BOOLEAN_INT,
    "error" TEXT,
    "undoes" INTEGER
);
INSERT INTO sw_runs VALUES(1,'succeeded','2026-03-01 06:00:00','2027-01-04 20:24:51.281000',0.087999999999999994892,0,NULL,NULL);
INSERT INTO sw_runs VALUES(2,'succeeded','2026-03-02 06:00:00','2027-01-04 20:24:51.461000',0.064000000000000001332,0,NULL,NULL);
CREATE TABLE IF NOT EXISTS "sw_run_loads" (
    "process_id" INTEGER,
    "step" INTEGER,
    "load_name" TEXT,
    "table_name" TEXT,
    "status" TEXT,
    "start_seconds" REAL,
    "seconds" REAL,
    "read" INTEGER,
    "deduplicated" INTEGER,
    "quarantined" INTEGER,
    "ignored" INTEGER,
    "inserted" INTEGER,
    "updated" INTEGER,
    "deleted" INTEGER,
    "unchanged" INTEGER,
    "announced" INTEGER,
    "orphans" INTEGER,
    "repaired" INTEGER,
    "rounded" INTEGER,
    "warnings" TEXT,
    "error" TEXT,
    "error_details" TEXT,
    "stopped_by_guard" BOOLEAN_INT
);
INSERT INTO sw_run_loads VALUES(1,1,'Customers','DWH.DIM_Customer','succeeded',0.048000000000000000999,0.021000000000000001304,2,0,0,0,2,0,0,0,0,0,0,0,'[]',NULL,NULL,0);
INSERT INTO sw_run_loads VALUES(1,2,'Sales','DWH.FACT_Sales','succeeded',0.075999999999999998112,0.0089999999999999993199,1,0,0,0,1,0,0,0,0,0,0,0,'[]',NULL,NULL,0);
INSERT INTO sw_run_loads VALUES(2,1,'Customers','DWH.DIM_Customer','succeeded',0.014999999999999999444,0.014999999999999999444,2,0,0,0,0,1,0,1,0,0,0,0,'[]',NULL,NULL,0);
INSERT INTO sw_run_loads VALUES(2,2,'Sales','DWH.FACT_Sales','succeeded',0.040000000000000000832,0.014999999999999999444,4,0,1,0,2,0,0,1,0,1,0,0,'["The quarantine takes 1 bad row. The first: Column amount: It cannot be read as decimal(10,2). It is line 5 of STG.Sales.","In 1 row, customer matches no member of DWH.DIM_Customer: “3”. Such rows reference the unknown member until theirs arrives."]',NULL,NULL,0);
CREATE TABLE IF NOT EXISTS "sw_undo" (
    "process_id" INTEGER,
    "step" INTEGER,
    "table_name" TEXT,
    "own_rows" TEXT,
    "own_count" INTEGER,
    "own_above" INTEGER,
    "key_columns" TEXT,
    "has_rows" BOOLEAN_INT,
    "has_replaced" BOOLEAN_INT,
    "obstacle" TEXT
);
INSERT INTO sw_undo VALUES(1,1,'DWH.DIM_Customer_History','process id',2,0,'["version_key"]',1,0,NULL);
INSERT INTO sw_undo VALUES(1,2,'DWH.DIM_Customer','process id',2,0,'["surrogate_key"]',1,0,NULL);
INSERT INTO sw_undo VALUES(1,3,'sw_loads','none',0,0,'[]',1,0,NULL);
INSERT INTO sw_undo VALUES(1,4,'DWH.FACT_Sales','process id',1,0,'["surrogate_key"]',1,0,NULL);
INSERT INTO sw_undo VALUES(2,1,'DWH.DIM_Customer_History','process id',1,2,'["version_key"]',1,0,NULL);
INSERT INTO sw_undo VALUES(2,2,'DWH.DIM_Customer','process id',0,0,'["surrogate_key"]',1,0,NULL);
INSERT INTO sw_undo VALUES(2,3,'sw_quarantine','process id',1,0,'[]',0,0,NULL);
INSERT INTO sw_undo VALUES(2,4,'sw_orphans','none',0,0,'[]',1,0,NULL);
INSERT INTO sw_undo VALUES(2,5,'DWH.FACT_Sales','process id',2,1,'["surrogate_key"]',1,0,NULL);
CREATE TABLE IF NOT EXISTS "sw_loads" (
    "load_id" TEXT,
    "table_name" TEXT,
    "last_night" DATE_TEXT,
    "unfinished_from" DATE_TEXT,
    "unfinished_to" DATE_TEXT,
    "watermark_column" TEXT,
    "watermark" TEXT,
    "first_columns" TEXT,
    "source_id_columns" TEXT
);
INSERT INTO sw_loads VALUES('customers','dwh.dim_customer',NULL,NULL,NULL,NULL,NULL,'[]','id (default)');
INSERT INTO sw_loads VALUES('sales','dwh.fact_sales',NULL,NULL,NULL,NULL,NULL,'[]','sale (default)');
CREATE TABLE IF NOT EXISTS "sw_orphans" (
    "table_name" TEXT,
    "column_name" TEXT,
    "source_system_id" TEXT,
    "source_id" TEXT,
    "snapshot_date" DATE_TEXT,
    "unmatched" TEXT,
    "as_of" TIMESTAMPTZ_TEXT
);
INSERT INTO sw_orphans VALUES('dwh.fact_sales','customer_sk','default','c','2026-03-02','3',NULL);
CREATE TABLE IF NOT EXISTS "sw_quarantine" (
    "load_id" TEXT,
    "table_name" TEXT,
    "process_id" INTEGER,
    "source_id" TEXT,
    "snapshot_date" DATE_TEXT,
    "valid_from" TIMESTAMPTZ_TEXT,
    "input" TEXT,
    "line" INTEGER,
    "awaits_member" BOOLEAN_INT,
    "reason" TEXT,
    "row_values" TEXT
);
INSERT INTO sw_quarantine VALUES('sales','dwh.fact_sales',2,'d','2026-03-02',NULL,NULL,5,0,'Column amount: It cannot be read as decimal(10,2).','{"sale":"d","day":"2026-03-02","customer":"1","amount":"much"}');
CREATE TABLE IF NOT EXISTS "sw_placeholders" (
    "table_name" TEXT,
    "surrogate_key" INTEGER
);
CREATE TABLE IF NOT EXISTS "sw_versions" (
    "table_name" TEXT,
    "surrogate_key" INTEGER,
    "valid_from" TIMESTAMPTZ_TEXT,
    "input" TEXT,
    "kind" INTEGER,
    "process_id" INTEGER
);
CREATE TABLE IF NOT EXISTS "sw_token_keys" (
    "table_name" TEXT,
    "key_check" TEXT
);
CREATE TABLE IF NOT EXISTS "sw_definitions" (
    "table_name" TEXT,
    "definition" TEXT
);
INSERT INTO sw_definitions VALUES('dwh.dim_customer','{"project":"Shop","table":{"name":"DWH.DIM_Customer","kind":"dimension","storeHistory":true,"columns":[{"name":"city","type":"text"}]},"tokenColumns":[],"sourceIds":{"default":[{"name":"id","origin":"stg.customers/id","column":"","type":"integer","marked":false,"token":false}]},"inputs":{"customers":[{"name":"id","origin":"stg.customers/id","column":"","type":"integer","marked":false,"token":false},{"name":"city","origin":"stg.customers/city","column":"city","type":"text","marked":false,"token":false}]}}');
INSERT INTO sw_definitions VALUES('dwh.fact_sales','{"project":"Shop","table":{"name":"DWH.FACT_Sales","kind":"fact","columns":[{"name":"customer_sk","references":"DWH.DIM_Customer"},{"name":"amount","type":"decimal(10,2)"}]},"tokenColumns":[],"sourceIds":{"default":[{"name":"sale","origin":"stg.sales/sale","column":"","type":"text","marked":false,"token":false}]},"inputs":{"sales":[{"name":"sale","origin":"stg.sales/sale","column":"","type":"text","marked":false,"token":false},{"name":"day","origin":"stg.sales/day","column":"","type":"date","marked":false,"token":false},{"name":"customer","origin":"stg.sales/customer","column":"","type":"integer","marked":false,"token":false},{"name":"amount","origin":"stg.sales/amount","column":"amount","type":"decimal(10,2)","marked":false,"token":false}]}}');
CREATE TABLE IF NOT EXISTS "sw_format" (
    "version" INTEGER
);
INSERT INTO sw_format VALUES(1);
CREATE TABLE IF NOT EXISTS "DWH_DIM_Customer" (
    "surrogate_key" INTEGER PRIMARY KEY,
    "source_id" TEXT,
    "source_system_id" TEXT,
    "city" TEXT,
    "delete_flag" BOOLEAN_INT,
    "insert_process_id" INTEGER,
    "update_process_ids" TEXT
);
INSERT INTO DWH_DIM_Customer VALUES(0,'','','Unknown',0,0,'[]');
INSERT INTO DWH_DIM_Customer VALUES(1,'1','default','Nice',0,1,'[2]');
INSERT INTO DWH_DIM_Customer VALUES(2,'2','default','Cork',0,1,'[]');
CREATE TABLE IF NOT EXISTS "DWH_DIM_Customer_History" (
    "version_key" INTEGER PRIMARY KEY,
    "surrogate_key" INTEGER,
    "source_id" TEXT,
    "source_system_id" TEXT,
    "city" TEXT,
    "delete_flag" BOOLEAN_INT,
    "valid_from" TIMESTAMPTZ_TEXT,
    "valid_to" TIMESTAMPTZ_TEXT,
    "is_current" BOOLEAN_INT,
    "insert_process_id" INTEGER
);
INSERT INTO DWH_DIM_Customer_History VALUES(0,0,'','','Unknown',0,'1900-01-01 00:00:00','9999-12-31 00:00:00',1,0);
INSERT INTO DWH_DIM_Customer_History VALUES(1,1,'1','default','Lyon',0,'1900-01-01 00:00:00','2026-03-02 06:00:00',0,1);
INSERT INTO DWH_DIM_Customer_History VALUES(2,2,'2','default','Cork',0,'1900-01-01 00:00:00','9999-12-31 00:00:00',1,1);
INSERT INTO DWH_DIM_Customer_History VALUES(3,1,'1','default','Nice',0,'2026-03-02 06:00:00','9999-12-31 00:00:00',1,2);
CREATE TABLE IF NOT EXISTS "DWH_FACT_Sales" (
    "surrogate_key" INTEGER PRIMARY KEY,
    "source_id" TEXT,
    "source_system_id" TEXT,
    "snapshot_date" DATE_TEXT,
    "customer_sk" INTEGER,
    "amount" DECIMAL_REAL(10,2),
    "insert_process_id" INTEGER,
    "update_process_ids" TEXT
);
INSERT INTO DWH_FACT_Sales VALUES(1,'a','default','2026-03-01',1,1.5,1,'[]');
INSERT INTO DWH_FACT_Sales VALUES(2,'b','default','2026-03-02',2,20.0,2,'[]');
INSERT INTO DWH_FACT_Sales VALUES(3,'c','default','2026-03-02',0,3.0,2,'[]');
CREATE TABLE IF NOT EXISTS "sw_undo_1_3" ("load_id" TEXT, "table_name" TEXT, "last_night" DATE_TEXT, "unfinished_from" DATE_TEXT, "unfinished_to" DATE_TEXT, "watermark_column" TEXT, "watermark" TEXT, "first_columns" TEXT, "source_id_columns" TEXT, sw_undo_sign smallint DEFAULT 1, "sw_undo_assigned" TEXT, "sw_undo_new_1" TEXT, "sw_undo_new_2" TEXT, "sw_undo_new_3" DATE_TEXT, "sw_undo_new_4" DATE_TEXT, "sw_undo_new_5" DATE_TEXT, "sw_undo_new_6" TEXT, "sw_undo_new_7" TEXT, "sw_undo_new_8" TEXT, "sw_undo_new_9" TEXT);
INSERT INTO sw_undo_1_3 VALUES('customers','dwh.dim_customer',NULL,NULL,NULL,NULL,NULL,'[]','id (default)',1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO sw_undo_1_3 VALUES('sales','dwh.fact_sales',NULL,NULL,NULL,NULL,NULL,'[]','sale (default)',1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE IF NOT EXISTS "sw_undo_1_1" ("version_key" INTEGER, "surrogate_key" INTEGER, "source_id" TEXT, "source_system_id" TEXT, "city" TEXT, "delete_flag" BOOLEAN_INT, "valid_from" TIMESTAMPTZ_TEXT, "valid_to" TIMESTAMPTZ_TEXT, "is_current" BOOLEAN_INT, "insert_process_id" INTEGER, sw_undo_sign smallint DEFAULT 1, "sw_undo_assigned" TEXT, "sw_undo_new_1" INTEGER, "sw_undo_new_2" INTEGER, "sw_undo_new_3" TEXT, "sw_undo_new_4" TEXT, "sw_undo_new_5" TEXT, "sw_undo_new_6" BOOLEAN_INT, "sw_undo_new_7" TIMESTAMPTZ_TEXT, "sw_undo_new_8" TIMESTAMPTZ_TEXT, "sw_undo_new_9" BOOLEAN_INT, "sw_undo_new_10" INTEGER);
INSERT INTO sw_undo_1_1 VALUES(1,1,'1','default','Lyon',0,'1900-01-01 00:00:00','9999-12-31 00:00:00',1,1,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO sw_undo_1_1 VALUES(2,2,'2','default','Cork',0,'1900-01-01 00:00:00','9999-12-31 00:00:00',1,1,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE IF NOT EXISTS "sw_undo_1_2" ("surrogate_key" INTEGER, "source_id" TEXT, "source_system_id" TEXT, "city" TEXT, "delete_flag" BOOLEAN_INT, "insert_process_id" INTEGER, "update_process_ids" TEXT, sw_undo_sign smallint DEFAULT 1, "sw_undo_assigned" TEXT, "sw_undo_new_1" INTEGER, "sw_undo_new_2" TEXT, "sw_undo_new_3" TEXT, "sw_undo_new_4" TEXT, "sw_undo_new_5" BOOLEAN_INT, "sw_undo_new_6" INTEGER, "sw_undo_new_7" TEXT);
INSERT INTO sw_undo_1_2 VALUES(1,'1','default','Lyon',0,1,'[]',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO sw_undo_1_2 VALUES(2,'2','default','Cork',0,1,'[]',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE IF NOT EXISTS "sw_undo_1_4" ("surrogate_key" INTEGER, "source_id" TEXT, "source_system_id" TEXT, "snapshot_date" DATE_TEXT, "customer_sk" INTEGER, "amount" DECIMAL_REAL(10,2), "insert_process_id" INTEGER, "update_process_ids" TEXT, sw_undo_sign smallint DEFAULT 1, "sw_undo_assigned" TEXT, "sw_undo_new_1" INTEGER, "sw_undo_new_2" TEXT, "sw_undo_new_3" TEXT, "sw_undo_new_4" DATE_TEXT, "sw_undo_new_5" INTEGER, "sw_undo_new_6" DECIMAL_REAL(10,2), "sw_undo_new_7" INTEGER, "sw_undo_new_8" TEXT);
INSERT INTO sw_undo_1_4 VALUES(1,'a','default','2026-03-01',1,1.5,1,'[]',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE IF NOT EXISTS "sw_undo_2_1" ("version_key" INTEGER, "surrogate_key" INTEGER, "source_id" TEXT, "source_system_id" TEXT, "city" TEXT, "delete_flag" BOOLEAN_INT, "valid_from" TIMESTAMPTZ_TEXT, "valid_to" TIMESTAMPTZ_TEXT, "is_current" BOOLEAN_INT, "insert_process_id" INTEGER, sw_undo_sign smallint DEFAULT 1, "sw_undo_assigned" TEXT, "sw_undo_new_1" INTEGER, "sw_undo_new_2" INTEGER, "sw_undo_new_3" TEXT, "sw_undo_new_4" TEXT, "sw_undo_new_5" TEXT, "sw_undo_new_6" BOOLEAN_INT, "sw_undo_new_7" TIMESTAMPTZ_TEXT, "sw_undo_new_8" TIMESTAMPTZ_TEXT, "sw_undo_new_9" BOOLEAN_INT, "sw_undo_new_10" INTEGER);
INSERT INTO sw_undo_2_1 VALUES(1,1,'1','default','Lyon',0,'1900-01-01 00:00:00','9999-12-31 00:00:00',1,1,-1,'0000000110',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-03-02 06:00:00',0,NULL);
INSERT INTO sw_undo_2_1 VALUES(3,1,'1','default','Nice',0,'2026-03-02 06:00:00','9999-12-31 00:00:00',1,2,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE IF NOT EXISTS "sw_undo_2_2" ("surrogate_key" INTEGER, "source_id" TEXT, "source_system_id" TEXT, "city" TEXT, "delete_flag" BOOLEAN_INT, "insert_process_id" INTEGER, "update_process_ids" TEXT, sw_undo_sign smallint DEFAULT 1, "sw_undo_assigned" TEXT, "sw_undo_new_1" INTEGER, "sw_undo_new_2" TEXT, "sw_undo_new_3" TEXT, "sw_undo_new_4" TEXT, "sw_undo_new_5" BOOLEAN_INT, "sw_undo_new_6" INTEGER, "sw_undo_new_7" TEXT);
INSERT INTO sw_undo_2_2 VALUES(1,'1','default','Lyon',0,1,'[]',-1,'0001101',NULL,NULL,NULL,'Nice',0,NULL,'[2]');
CREATE TABLE IF NOT EXISTS "sw_undo_2_4" ("table_name" TEXT, "column_name" TEXT, "source_system_id" TEXT, "source_id" TEXT, "snapshot_date" DATE_TEXT, "unmatched" TEXT, "as_of" TIMESTAMPTZ_TEXT, sw_undo_sign smallint DEFAULT 1, "sw_undo_assigned" TEXT, "sw_undo_new_1" TEXT, "sw_undo_new_2" TEXT, "sw_undo_new_3" TEXT, "sw_undo_new_4" TEXT, "sw_undo_new_5" DATE_TEXT, "sw_undo_new_6" TEXT, "sw_undo_new_7" TIMESTAMPTZ_TEXT);
INSERT INTO sw_undo_2_4 VALUES('dwh.fact_sales','customer_sk','default','c','2026-03-02','3',NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE IF NOT EXISTS "sw_undo_2_5" ("surrogate_key" INTEGER, "source_id" TEXT, "source_system_id" TEXT, "snapshot_date" DATE_TEXT, "customer_sk" INTEGER, "amount" DECIMAL_REAL(10,2), "insert_process_id" INTEGER, "update_process_ids" TEXT, sw_undo_sign smallint DEFAULT 1, "sw_undo_assigned" TEXT, "sw_undo_new_1" INTEGER, "sw_undo_new_2" TEXT, "sw_undo_new_3" TEXT, "sw_undo_new_4" DATE_TEXT, "sw_undo_new_5" INTEGER, "sw_undo_new_6" DECIMAL_REAL(10,2), "sw_undo_new_7" INTEGER, "sw_undo_new_8" TEXT);
INSERT INTO sw_undo_2_5 VALUES(2,'b','default','2026-03-02',2,20.0,2,'[]',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO sw_undo_2_5 VALUES(3,'c','default','2026-03-02',0,3.0,2,'[]',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE UNIQUE INDEX "sw_index_sw_run_loads_1" ON "sw_run_loads" ("process_id", "step");
CREATE UNIQUE INDEX "sw_index_sw_undo_1" ON "sw_undo" ("process_id", "step");
CREATE UNIQUE INDEX "sw_index_sw_versions_1" ON "sw_versions" ("table_name", "surrogate_key", "valid_from", "input");
CREATE UNIQUE INDEX "sw_index_DWH.DIM_Customer_1" ON "DWH_DIM_Customer" ("source_id", "source_system_id");
CREATE UNIQUE INDEX "sw_index_DWH.DIM_Customer_History_1" ON "DWH_DIM_Customer_History" ("surrogate_key", "valid_from");
CREATE UNIQUE INDEX "sw_index_DWH.FACT_Sales_1" ON "DWH_FACT_Sales" ("snapshot_date", "source_id", "source_system_id");
CREATE VIEW "DWH_DIM_Customer_Result" AS
SELECT * FROM (SELECT t."surrogate_key" AS "surrogate_key", t."source_id" AS "source_id", t."source_system_id" AS "source_system_id", t."city" AS "city", t."delete_flag" AS "delete_flag"
FROM "DWH_DIM_Customer" AS t) AS sw_view_95b8e4541f9fa3c0_d00aae6b7fbf77a4_70693bf8e8679cc2;
CREATE VIEW "DWH_DIM_Customer_History_Result" AS
SELECT * FROM (SELECT t."version_key" AS "version_key", t."surrogate_key" AS "surrogate_key", t."source_id" AS "source_id", t."source_system_id" AS "source_system_id", t."city" AS "city", t."delete_flag" AS "delete_flag", t."valid_from" AS "valid_from", t."valid_to" AS "valid_to", t."is_current" AS "is_current"
FROM "DWH_DIM_Customer_History" AS t) AS sw_view_81a02f38fbfb1d3d_d00aae6b7fbf77a4_9e113c2a1c79a0f8;
CREATE VIEW "DWH_FACT_Sales_Result" AS
SELECT * FROM (SELECT t."surrogate_key" AS "surrogate_key", t."source_id" AS "source_id", t."source_system_id" AS "source_system_id", t."snapshot_date" AS "snapshot_date", t."customer_sk" AS "customer_sk", t."amount" AS "amount"
FROM "DWH_FACT_Sales" AS t) AS sw_view_6f2444528c721b9d_d00aae6b7fbf77a4_72aa3eeae2d56804;
COMMIT;
