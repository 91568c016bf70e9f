<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="new_note">Nouvelle note</string>
    <string name="share_note">Partager l'élément avec %1$s</string>
    <string name="last_edited">Modifié par %1$s le %2$s</string>
    <plurals name="notes_deleted">
        <item quantity="one">%d note supprimée</item>
        <item quantity="other">%d notes supprimées</item>
    </plurals>
</resources>
