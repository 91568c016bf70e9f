<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="app_name" translatable="false">Jotter</string>
    <string name="new_note">New note</string>
    <string name="share_note">Share the item with %1$s</string>
    <string name="last_edited">Edited by %1$s on %2$s</string>
    <plurals name="notes_deleted">
        <item quantity="one">%d note deleted</item>
        <item quantity="other">%d notes deleted</item>
    </plurals>
</resources>
