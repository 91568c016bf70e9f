<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="new_note">Neue Notiz</string>
    <string name="share_note">Eintrag mit %1$s teilen</string>
    <string name="last_edited">Am %2$s von %1$s bearbeitet</string>
    <plurals name="notes_deleted">
        <item quantity="one">Eine Notiz gelöscht</item>
        <item quantity="other">Notizen gelöscht</item>
    </plurals>
</resources>
