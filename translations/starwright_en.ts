<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>Starwright</name>
    <message numerus="yes">
        <source>The row on %1 has %n field(s), but the header has %2. Correct the row, put values that contain the delimiter in quotes, or set delimiter.</source>
        <translation>
            <numerusform>The row on %1 has %n field, but the header has %2. Correct the row, put values that contain the delimiter in quotes, or set delimiter.</numerusform>
            <numerusform>The row on %1 has %n fields, but the header has %2. Correct the row, put values that contain the delimiter in quotes, or set delimiter.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 row(s)</source>
        <translation>
            <numerusform>%1 row</numerusform>
            <numerusform>%1 rows</numerusform>
        </translation>
    </message>
</context>
</TS>
