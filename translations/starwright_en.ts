<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>Starwright</name>
    <message numerus="yes">
        <source>%1 row(s)</source>
        <translation>
            <numerusform>%1 row</numerusform>
            <numerusform>%1 rows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln column(s)</source>
        <translation>
            <numerusform>%Ln column</numerusform>
            <numerusform>%Ln columns</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln source(s)</source>
        <translation>
            <numerusform>%Ln source</numerusform>
            <numerusform>%Ln sources</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln transformation(s)</source>
        <translation>
            <numerusform>%Ln transformation</numerusform>
            <numerusform>%Ln transformations</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln table(s)</source>
        <translation>
            <numerusform>%Ln table</numerusform>
            <numerusform>%Ln tables</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Finalize %n Load(s)</source>
        <translation>
            <numerusform>Finalize %n Load</numerusform>
            <numerusform>Finalize %n Loads</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Deploy %n change(s)</source>
        <translation>
            <numerusform>Deploy %n change</numerusform>
            <numerusform>Deploy %n changes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n Load(s) succeeded</source>
        <translation>
            <numerusform>%n Load succeeded</numerusform>
            <numerusform>%n Loads succeeded</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n failed</source>
        <translation>
            <numerusform>%n failed</numerusform>
            <numerusform>%n failed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n skipped</source>
        <translation>
            <numerusform>%n skipped</numerusform>
            <numerusform>%n skipped</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>It gave %n warning(s).</source>
        <translation>
            <numerusform>It gave %n warning.</numerusform>
            <numerusform>It gave %n warnings.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>These are the first of %n error(s).</source>
        <translation>
            <numerusform>These are the first of %n error.</numerusform>
            <numerusform>These are the first of %n errors.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n Load(s) passed the test in %1.</source>
        <translation>
            <numerusform>%n Load passed the test in %1.</numerusform>
            <numerusform>%n Loads passed the test in %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The run was cancelled. What %n finished Load(s) wrote is kept; the other Loads changed no row.</source>
        <translation>
            <numerusform>The run was cancelled. What %n finished Load wrote is kept; the other Loads changed no row.</numerusform>
            <numerusform>The run was cancelled. What %n finished Loads wrote is kept; the other Loads changed no row.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Deployed %n change(s).</source>
        <translation>
            <numerusform>Deployed %n change.</numerusform>
            <numerusform>Deployed %n changes.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n draft(s) did not run: %1.</source>
        <translation>
            <numerusform>%n draft did not run: %1.</numerusform>
            <numerusform>%n drafts did not run: %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %n column(s)</source>
        <translation>
            <numerusform>%1 of %n column</numerusform>
            <numerusform>%1 of %n columns</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more new row(s)</source>
        <translation>
            <numerusform>%Ln more new row</numerusform>
            <numerusform>%Ln more new rows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more changed row(s)</source>
        <translation>
            <numerusform>%Ln more changed row</numerusform>
            <numerusform>%Ln more changed rows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more row(s) gone from the source</source>
        <translation>
            <numerusform>%Ln more row gone from the source</numerusform>
            <numerusform>%Ln more rows gone from the source</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln Unchanged row(s)</source>
        <translation>
            <numerusform>%Ln Unchanged row</numerusform>
            <numerusform>%Ln Unchanged rows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln new row(s) would not be added.</source>
        <translation>
            <numerusform>%Ln new row would not be added.</numerusform>
            <numerusform>%Ln new rows would not be added.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln changed row(s) would not be updated.</source>
        <translation>
            <numerusform>%Ln changed row would not be updated.</numerusform>
            <numerusform>%Ln changed rows would not be updated.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) gone from the source would stay active.</source>
        <translation>
            <numerusform>%Ln row gone from the source would stay active.</numerusform>
            <numerusform>%Ln rows gone from the source would stay active.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n column(s)</source>
        <translation>
            <numerusform>%n column</numerusform>
            <numerusform>%n columns</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n Source(s)</source>
        <translation>
            <numerusform>%n Source</numerusform>
            <numerusform>%n Sources</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Add %n Source(s)</source>
        <translation>
            <numerusform>Add %n Source</numerusform>
            <numerusform>Add %n Sources</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln change(s) to deploy</source>
        <translation>
            <numerusform>%Ln change to deploy</numerusform>
            <numerusform>%Ln changes to deploy</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln draft(s) to finalize</source>
        <translation>
            <numerusform>%Ln draft to finalize</numerusform>
            <numerusform>%Ln drafts to finalize</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n error(s)</source>
        <translation>
            <numerusform>%n error</numerusform>
            <numerusform>%n errors</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n warning(s)</source>
        <translation>
            <numerusform>%n warning</numerusform>
            <numerusform>%n warnings</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 gave %Ln row(s), so the load would delete %2 of %3 rows of %4, which is more than half.</source>
        <translation>
            <numerusform>%1 gave %Ln row, so the load would delete %2 of %3 rows of %4, which is more than half.</numerusform>
            <numerusform>%1 gave %Ln rows, so the load would delete %2 of %3 rows of %4, which is more than half.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>In %Ln row(s), %1 matches no member of %2: %3.</source>
        <translation>
            <numerusform>In %Ln row, %1 matches no member of %2: %3.</numerusform>
            <numerusform>In %Ln rows, %1 matches no member of %2: %3.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) outside the window were left out. To load them: %1</source>
        <translation>
            <numerusform>%Ln row outside the window was left out. To load it: %1</numerusform>
            <numerusform>%Ln rows outside the window were left out. To load them: %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Up to %1 MB and %n thread(s).</source>
        <translation>
            <numerusform>Up to %1 MB and %n thread.</numerusform>
            <numerusform>Up to %1 MB and %n threads.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln stored version(s)</source>
        <translation>
            <numerusform>%Ln stored version</numerusform>
            <numerusform>%Ln stored versions</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>A real run would change %1 in %2, and repair %Ln orphan(s).</source>
        <translation>
            <numerusform>A real run would change %1 in %2, and repair %Ln orphan.</numerusform>
            <numerusform>A real run would change %1 in %2, and repair %Ln orphans.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 replaces %Ln day(s): %2 to %3.</source>
        <translation>
            <numerusform>%1 replaces %Ln day: %2 to %3.</numerusform>
            <numerusform>%1 replaces %Ln days: %2 to %3.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 adds the new rows of %Ln day(s): %2 to %3.</source>
        <translation>
            <numerusform>%1 adds the new rows of %Ln day: %2 to %3.</numerusform>
            <numerusform>%1 adds the new rows of %Ln days: %2 to %3.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln orphan(s)</source>
        <translation>
            <numerusform>%Ln orphan</numerusform>
            <numerusform>%Ln orphans</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Nothing has run yet. The rows would reference %n empty Dimension(s): %1.</source>
        <translation>
            <numerusform>Nothing has run yet. The rows would reference %n empty Dimension: %1.</numerusform>
            <numerusform>Nothing has run yet. The rows would reference %n empty Dimensions: %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The parameters also apply to %n more Load(s).</source>
        <translation>
            <numerusform>The parameters also apply to %n more Load.</numerusform>
            <numerusform>The parameters also apply to %n more Loads.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) gone from the source would stay in the Table.</source>
        <translation>
            <numerusform>%Ln row gone from the source would stay in the Table.</numerusform>
            <numerusform>%Ln rows gone from the source would stay in the Table.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>No Source ID comes twice in your %Ln day(s).</source>
        <translation>
            <numerusform>No Source ID comes twice in your %Ln day.</numerusform>
            <numerusform>No Source ID comes twice in your %Ln days.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The latest %Ln day(s)</source>
        <translation>
            <numerusform>The latest %Ln day</numerusform>
            <numerusform>The latest %Ln days</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln later day(s)</source>
        <translation>
            <numerusform>%Ln later day</numerusform>
            <numerusform>%Ln later days</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln other day(s)</source>
        <translation>
            <numerusform>%Ln other day</numerusform>
            <numerusform>%Ln other days</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln older day(s)</source>
        <translation>
            <numerusform>%Ln older day</numerusform>
            <numerusform>%Ln older days</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The row on %1 has %n field(s), but the header has %2. Correct the row, put values that contain the delimiter in quotes, or set delimiter. If it is a closing note, add its first value to skipRows.</source>
        <translation>
            <numerusform>The row on %1 has %n field, but the header has %2. Correct the row, put values that contain the delimiter in quotes, or set delimiter. If it is a closing note, add its first value to skipRows.</numerusform>
            <numerusform>The row on %1 has %n fields, but the header has %2. Correct the row, put values that contain the delimiter in quotes, or set delimiter. If it is a closing note, add its first value to skipRows.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>A folder with %Ln file(s)</source>
        <translation>
            <numerusform>A folder with %Ln file</numerusform>
            <numerusform>A folder with %Ln files</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>An SQLite file with %Ln table(s)</source>
        <translation>
            <numerusform>An SQLite file with %Ln table</numerusform>
            <numerusform>An SQLite file with %Ln tables</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The read from %1 broke off after %Ln row(s): %2. Check the server, and try again.</source>
        <translation>
            <numerusform>The read from %1 broke off after %Ln row: %2. Check the server, and try again.</numerusform>
            <numerusform>The read from %1 broke off after %Ln rows: %2. Check the server, and try again.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln misfit(s)</source>
        <translation>
            <numerusform>%Ln misfit</numerusform>
            <numerusform>%Ln misfits</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The type %1 cannot hold %Ln value(s) of %2. Give it another type.</source>
        <translation>
            <numerusform>The type %1 cannot hold %Ln value of %2. Give it another type.</numerusform>
            <numerusform>The type %1 cannot hold %Ln values of %2. Give it another type.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n Transformation(s)</source>
        <translation>
            <numerusform>%n Transformation</numerusform>
            <numerusform>%n Transformations</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n Load(s)</source>
        <translation>
            <numerusform>%n Load</numerusform>
            <numerusform>%n Loads</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n Table column(s)</source>
        <translation>
            <numerusform>%n Table column</numerusform>
            <numerusform>%n Table columns</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>This connection is used by %n Source(s), such as %1. Delete those, or give them another.</source>
        <translation>
            <numerusform>This connection is used by %n Source, such as %1. Delete those, or give them another.</numerusform>
            <numerusform>This connection is used by %n Sources, such as %1. Delete those, or give them another.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>This deploys the model and runs %n Load(s) on its warehouse, %1.</source>
        <translation>
            <numerusform>This deploys the model and runs %n Load on its warehouse, %1.</numerusform>
            <numerusform>This deploys the model and runs %n Loads on its warehouse, %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n table(s)</source>
        <translation>
            <numerusform>%n table</numerusform>
            <numerusform>%n tables</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The check %1 does not hold for the %Ln row(s) together.</source>
        <translation>
            <numerusform>The check %1 does not hold for the %Ln row together.</numerusform>
            <numerusform>The check %1 does not hold for the %Ln rows together.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The check %1 fails for %Ln row(s): %2.</source>
        <translation>
            <numerusform>The check %1 fails for %Ln row: %2.</numerusform>
            <numerusform>The check %1 fails for %Ln rows: %2.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The quarantine takes %Ln bad row(s). The first: %1</source>
        <translation>
            <numerusform>The quarantine takes %Ln bad row. The first: %1</numerusform>
            <numerusform>The quarantine takes %Ln bad rows. The first: %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>In %Ln new row(s), %1 is a key that %2 does not have.</source>
        <translation>
            <numerusform>In %Ln new row, %1 is a key that %2 does not have.</numerusform>
            <numerusform>In %Ln new rows, %1 is a key that %2 does not have.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln key(s)</source>
        <translation>
            <numerusform>%Ln key</numerusform>
            <numerusform>%Ln keys</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln relation(s)</source>
        <translation>
            <numerusform>%Ln relation</numerusform>
            <numerusform>%Ln relations</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln dimension(s)</source>
        <translation>
            <numerusform>%Ln dimension</numerusform>
            <numerusform>%Ln dimensions</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n check(s) passed</source>
        <translation>
            <numerusform>%n check passed</numerusform>
            <numerusform>%n checks passed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %n check(s) failed</source>
        <translation>
            <numerusform>%1 of %n check failed</numerusform>
            <numerusform>%1 of %n checks failed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln failure(s) in %1</source>
        <translation>
            <numerusform>%Ln failure in %1</numerusform>
            <numerusform>%Ln failures in %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>from %n input(s)</source>
        <translation>
            <numerusform>from %n input</numerusform>
            <numerusform>from %n inputs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The watermark waits for %Ln quarantined row(s) that the input no longer has. Deliver a correction, or run once with --reread to do without.</source>
        <translation>
            <numerusform>The watermark waits for %Ln quarantined row that the input no longer has. Deliver a correction, or run once with --reread to do without.</numerusform>
            <numerusform>The watermark waits for %Ln quarantined rows that the input no longer has. Deliver a correction, or run once with --reread to do without.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Move %n card(s)</source>
        <translation>
            <numerusform>Move %n card</numerusform>
            <numerusform>Move %n cards</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Paste %n object(s)</source>
        <translation>
            <numerusform>Paste %n object</numerusform>
            <numerusform>Paste %n objects</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Delete %n object(s)</source>
        <translation>
            <numerusform>Delete %n object</numerusform>
            <numerusform>Delete %n objects</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln Dimension(s)</source>
        <translation>
            <numerusform>%Ln Dimension</numerusform>
            <numerusform>%Ln Dimensions</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Wrote %n object(s). The run command loads the star.</source>
        <translation>
            <numerusform>Wrote %n object. The run command loads the star.</numerusform>
            <numerusform>Wrote %n objects. The run command loads the star.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more row(s) differ.</source>
        <translation>
            <numerusform>%Ln more row differ.</numerusform>
            <numerusform>%Ln more rows differ.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>This row has %n cell(s), and the heading has %1. Put a value that holds a bar in double quotes.</source>
        <translation>
            <numerusform>This row has %n cell, and the heading has %1. Put a value that holds a bar in double quotes.</numerusform>
            <numerusform>This row has %n cells, and the heading has %1. Put a value that holds a bar in double quotes.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The query has %n column(s). Give the heading as many.</source>
        <translation>
            <numerusform>The query has %n column. Give the heading as many.</numerusform>
            <numerusform>The query has %n columns. Give the heading as many.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %n test(s) passed.</source>
        <translation>
            <numerusform>%1 of %n test passed.</numerusform>
            <numerusform>%1 of %n tests passed.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>These are the first %1 of %Ln difference(s).</source>
        <translation>
            <numerusform>These are the first %1 of %Ln difference.</numerusform>
            <numerusform>These are the first %1 of %Ln differences.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The test loads %n row(s) of the Sources into an empty warehouse.</source>
        <translation>
            <numerusform>The test loads %n row of the Sources into an empty warehouse.</numerusform>
            <numerusform>The test loads %n rows of the Sources into an empty warehouse.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>A first night fills the Table as it was, and a second loads %n row(s) of the Sources.</source>
        <translation>
            <numerusform>A first night fills the Table as it was, and a second loads %n row of the Sources.</numerusform>
            <numerusform>A first night fills the Table as it was, and a second loads %n rows of the Sources.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s)</source>
        <translation>
            <numerusform>%Ln row</numerusform>
            <numerusform>%Ln rows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln value(s)</source>
        <translation>
            <numerusform>%Ln value</numerusform>
            <numerusform>%Ln values</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln clear value(s)</source>
        <translation>
            <numerusform>%Ln clear value</numerusform>
            <numerusform>%Ln clear values</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln waiting row(s) would keep their personal values only as tokens.</source>
        <translation>
            <numerusform>%Ln waiting row would keep its personal values only as tokens.</numerusform>
            <numerusform>%Ln waiting rows would keep their personal values only as tokens.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>With this change %1 would hold %Ln key(s) more than once.</source>
        <translation>
            <numerusform>With this change %1 would hold %Ln key more than once.</numerusform>
            <numerusform>With this change %1 would hold %Ln keys more than once.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The Table has no columns to make the new one from. Its %Ln row(s) keep the old one, and a load takes any other for a new row.</source>
        <translation>
            <numerusform>The Table has no columns to make the new one from. Its %Ln row keeps the old one, and a load takes any other for a new row.</numerusform>
            <numerusform>The Table has no columns to make the new one from. Its %Ln rows keep the old one, and a load takes any other for a new row.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) get a Source ID made of their stored values, and lose the old one.</source>
        <translation>
            <numerusform>%Ln row gets a Source ID made of its stored values, and loses the old one.</numerusform>
            <numerusform>%Ln rows get a Source ID made of their stored values, and lose the old one.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln Source ID(s) get tokens for good.</source>
        <translation>
            <numerusform>%Ln Source ID gets tokens for good.</numerusform>
            <numerusform>%Ln Source IDs get tokens for good.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln Source ID(s) change, so that the next load finds their rows.</source>
        <translation>
            <numerusform>%Ln Source ID changes, so that the next load finds its row.</numerusform>
            <numerusform>%Ln Source IDs change, so that the next load finds their rows.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) get another surrogate key. History and the model&apos;s references follow, and copies elsewhere do not.</source>
        <translation>
            <numerusform>%Ln row gets another surrogate key. History and the model&apos;s references follow, and copies elsewhere do not.</numerusform>
            <numerusform>%Ln rows get another surrogate key. History and the model&apos;s references follow, and copies elsewhere do not.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) keep their surrogate keys, and a load fails if it maps others to them.</source>
        <translation>
            <numerusform>%Ln row keeps its surrogate key, and a load fails if it maps another to it.</numerusform>
            <numerusform>%Ln rows keep their surrogate keys, and a load fails if it maps others to them.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) keep their surrogate keys, and new ones no longer come from the source.</source>
        <translation>
            <numerusform>%Ln row keeps its surrogate key, and new ones no longer come from the source.</numerusform>
            <numerusform>%Ln rows keep their surrogate keys, and new ones no longer come from the source.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The hash keys of %1 change, and for %Ln row(s) of %2 it has no row to make them from.</source>
        <translation>
            <numerusform>The hash keys of %1 change, and for %Ln row of %2 it has no row to make them from.</numerusform>
            <numerusform>The hash keys of %1 change, and for %Ln rows of %2 it has no row to make them from.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The hash keys of %Ln row(s) follow what they are made of. Copies outside the model do not.</source>
        <translation>
            <numerusform>The hash keys of %Ln row follow what they are made of. Copies outside the model do not.</numerusform>
            <numerusform>The hash keys of %Ln rows follow what they are made of. Copies outside the model do not.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln value(s) would be lost.</source>
        <translation>
            <numerusform>%Ln value would be lost.</numerusform>
            <numerusform>%Ln values would be lost.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln value(s) would be lost, counting its history.</source>
        <translation>
            <numerusform>%Ln value would be lost, counting its history.</numerusform>
            <numerusform>%Ln values would be lost, counting its history.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln clear value(s) would be replaced by tokens, for good.</source>
        <translation>
            <numerusform>%Ln clear value would be replaced by tokens, for good.</numerusform>
            <numerusform>%Ln clear values would be replaced by tokens, for good.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln value(s) would first be changed or emptied by the new type.</source>
        <translation>
            <numerusform>%Ln value would first be changed or emptied by the new type.</numerusform>
            <numerusform>%Ln values would first be changed or emptied by the new type.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln token(s) cannot be turned back, and would be emptied. Loads bring only the values that the source still has.</source>
        <translation>
            <numerusform>%Ln token cannot be turned back, and would be emptied. Loads bring only the values that the source still has.</numerusform>
            <numerusform>%Ln tokens cannot be turned back, and would be emptied. Loads bring only the values that the source still has.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln token(s) cannot be converted. They stay, and may no longer equal those of the same values.</source>
        <translation>
            <numerusform>%Ln token cannot be converted. It stays, and may no longer equal that of the same value.</numerusform>
            <numerusform>%Ln tokens cannot be converted. They stay, and may no longer equal those of the same values.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln value(s) would be changed or emptied.</source>
        <translation>
            <numerusform>%Ln value would be changed or emptied.</numerusform>
            <numerusform>%Ln values would be changed or emptied.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) would be lost, counting its history.</source>
        <translation>
            <numerusform>%Ln row would be lost, counting its history.</numerusform>
            <numerusform>%Ln rows would be lost, counting its history.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) would be lost.</source>
        <translation>
            <numerusform>%Ln row would be lost.</numerusform>
            <numerusform>%Ln rows would be lost.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln version(s) would be lost, with any indexes, triggers and grants on their table.</source>
        <translation>
            <numerusform>%Ln version would be lost, with any indexes, triggers and grants on their table.</numerusform>
            <numerusform>%Ln versions would be lost, with any indexes, triggers and grants on their table.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) get a first version, which holds from 1900-01-01.</source>
        <translation>
            <numerusform>%Ln row gets a first version, which holds from 1900-01-01.</numerusform>
            <numerusform>%Ln rows get a first version, which holds from 1900-01-01.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln change(s) to deploy, losing %1</source>
        <translation>
            <numerusform>%Ln change to deploy, losing %1</numerusform>
            <numerusform>%Ln changes to deploy, losing %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 passes over %n version(s) of it that are not current.</source>
        <translation>
            <numerusform>%1 passes over %n version of it that are not current.</numerusform>
            <numerusform>%1 passes over %n versions of it that are not current.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 drops %n row(s) of it as duplicates.</source>
        <translation>
            <numerusform>%1 drops %n row of it as duplicates.</numerusform>
            <numerusform>%1 drops %n rows of it as duplicates.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The quarantine holds %n row(s) of this key.</source>
        <translation>
            <numerusform>The quarantine holds %n row of this key.</numerusform>
            <numerusform>The quarantine holds %n rows of this key.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n row(s) in the Table</source>
        <translation>
            <numerusform>%n row in the Table</numerusform>
            <numerusform>%n rows in the Table</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 has %n row(s) for %2.</source>
        <translation>
            <numerusform>%1 has %n row for %2.</numerusform>
            <numerusform>%1 has %n rows for %2.</numerusform>
        </translation>
    </message>
</context>
</TS>
