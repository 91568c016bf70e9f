"""Model-written sentences: a required term is found in its forms, and not in words that resemble it."""

import pytest

from mtprobe import validate_record


def table(rows):
    return [tuple(cell.strip() for cell in row.split("|")) for row in rows.strip().split("\n")]


def findings(lang, term, sentence, forbidden=()):
    glossary = [{"source": "widget", "target": term, "forbidden": list(forbidden)}]
    return validate_record(
        source="See the widget.", hypothesis=sentence, target_lang=lang, glossary=glossary, dimensions=["D5"]
    ).findings


FORMS = table("""
de | Konto | Verwalten Sie Ihre Konten.
de | Konto | Öffnen Sie die Kontoeinstellungen.
de | Konto | Alle Benutzerkonten wurden gesperrt.
de | Konto | Ihr E-Mail-Konto ist bereit.
de | Haus | In den Häusern brennt Licht.
de | Sprache | Ändern Sie die Spracheinstellungen.
de | Einstellungen | Das Einstellungsmenü ist offen.
de | Einstellungen | Diese Einstellung gilt sofort.
de | Einstellung | Ein&stellungen
de | Ort | Wählen Sie den Speicherort.
de | Passwort | Die Passwörter stimmen nicht überein.
de | Straße | HAUPTSTRASSE
de-CH | Größe | Ändern Sie die Grösse.
de | anmelden | Melden Sie sich jetzt an.
de | sich anmelden | Sie sind angemeldet.
de | herunterladen | Um die Datei herunterzuladen, klicken Sie hier.
de | hochladen | Die Datei wurde hochgeladen.
de | löschen | Der Eintrag wurde gelöscht.
de | verwerfen | Die Änderungen wurden verworfen.
de | privater Schlüssel | Geben Sie den privaten Schlüssel ein.
de | Cloud Speicher | Der Cloudspeicher ist voll.
de | Datei (Substantiv) | Die Dateien sind da.
nl | map | Open de mappen.
nl | map | Open de hoofdmap.
nl | bestand | Kies een bestandsnaam.
nl | naam | Alle namen zijn uniek.
nl | opslaan | Uw werk is opgeslagen.
nl | aanmelden | Meld u opnieuw aan.
nl | foto | Bekijk uw foto's.
sv | fil | Filerna har sparats.
sv | konto | Användarkontot är låst.
sv | nyckel | Nycklarna saknas.
da | mappe | Mapperne er tomme.
nb | bruker | Brukernes navn vises.
fr | mot de passe | Les mots de passe diffèrent.
fr | journal | Consultez les journaux.
fr | utilisateur | Le nom de l’utilisatrice est requis.
fr | e-mail | Vérifiez votre email.
fr | email | Vérifiez vos e-mails.
fr | enregistrer | Enregistrez vos modifications.
fr | se connecter | Connectez-vous pour continuer.
fr | clé privée | Vos clés privées sont chiffrées.
fr | nœud | Ajoutez un noeud.
es | sesión | Cierra todas las sesiones.
es | imagen | Las imágenes se cargan.
es | lápiz | Elige dos lápices.
es | guardar | Guárdalo antes de salir.
es | iniciar sesión | Inicie sesión para continuar.
es | cerrar | Cierre la ventana.
pt | configuração | Abra as configurações.
pt | item | Há itens novos.
pt-BR | papel | Os papéis mudaram.
it | cartella | Apri le cartelle.
it | elenco | Gli elenchi sono vuoti.
it | area di lavoro | Entra nell'area di lavoro.
ca | còpia | Les còpies són a punt.
ro | fișier | Numele fişierului lipsește.
ro | factură | Plata facturilor.
pl | konto | Na koncie brak środków.
pl | hasło | W haśle brakuje cyfry.
pl | wiadomość | Brak nowych wiadomości.
pl | obszar roboczy | Jesteś w obszarze roboczym.
pl | człowiek | Zaproś ludzi.
pl | załącznik | Wyślij z załącznikami.
pl | usunąć | Usuń ten wpis.
cs | složka | Soubor je ve složce.
cs | účet | Přihlaste se k účtu.
sk | priečinok | Uložené v priečinku.
hr | datoteka | Podaci su u datoteci.
sr | налог | Управљајте налозима.
sl | uporabnik | Seznam uporabnikov.
ru | окно | Слишком много окон.
ru | папка | Нет папок.
ru | учётная запись | Войдите с учетной записью.
ru | ребёнок | Режим для детей.
ru | удалить | Удалите файл.
ru | настройки | Откройте меню настроек.
uk | обліковий запис | Немає облікового запису.
uk | тека | Файл у теці.
bg | файл | Файловете са запазени.
el | λογαριασμός | Ρυθμίσεις λογαριασμού.
el | μήνυμα | Δεν υπάρχουν μηνύματα.
lt | paskyra | Paskyros nustatymai.
lv | fails | Failā ir kļūda.
fi | asetus | Muuta sitä asetuksissa.
fi | kauppa | Osta se kaupasta.
fi | tili | Kirjaudu käyttäjätilillesi.
fi | salasana | Vaihda salasanasi.
fi | käsi | Ota se käteen.
et | kaust | Fail on kaustas.
hu | mappa | A fájl a mappában van.
hu | fiók | Lépjen be a fiókjába.
hu | jelszó | Adja meg a jelszavát.
tr | hesap | Hesabınızı doğrulayın.
tr | dosya | Dosyalarınızdan birini seçin.
tr | ileti | İletiler silindi.
tr | çalışma alanı | Çalışma alanınıza hoş geldiniz.
az | hesab | Hesabınıza daxil olun.
kk | файл | Файлдарыңызды сақтаңыз.
ar | حساب | سجّل الدخول بحسابك.
ar | ملف | احفظ المستندات والملفات.
ar | فاتورة | ادفع فاتورتك.
ar | رسالة | لا توجد رسائل.
ar | كلمة المرور | غيّر كلمة مرورك.
ar | مفتاح | أدخل المفاتيح.
he | תיקייה | מחק את התיקיות.
he | תיקייה | פתח את התיקיה.
he | ספריה | הספרייה ריקה.
he | תיקיות | בחר תיקייה.
he | דוגמה | ראה דוגמאות.
he | סיסמא | הסיסמאות שונות.
ta | ஆவணம் | ஆவணத்தில் தேடு.
he | חשבון | היכנסו לחשבונות שלכם.
he | קובץ | שמרו את הקבצים.
he | סביבת עבודה | ברוכים הבאים לסביבת העבודה.
fa | پرونده | پرونده‌ها ذخیره شدند.
hi | खाता | अपने खाते में जाएँ।
hi | फ़ाइल | फ़ाइलों को सहेजें।
bn | ফাইল | ফাইলগুলি সংরক্ষণ করুন।
ta | கோப்பு | கோப்பை சேமி.
ka | ფაილი | ფაილები შენახულია.
id | simpan | Kami sedang menyimpan berkas.
vi | tài khoản | Tạo Tài khoản mới.
ko | 계정 | 계정을 만드세요.
ko | 폴더 | 폴더에서도 찾을 수 있습니다.
ko | 작업 공간 | 작업공간으로 이동합니다.
ko | 저장하다 | 파일을 저장했습니다.
ko | 열다 | 파일을 엽니다.
ko | Cloud Locker | Cloud Locker에서 확인하세요.
ja | アカウント | ユーザーアカウントを作成します。
ja | 保存する | 変更を保存しました。
ja | 開く | ファイルを開いてください。
ja | ワーク・スペース | ワークスペースに移動します。
ja | API | ＡＰＩキーを入力します。
zh-Hans | 文件夹 | 请打开文件夹查看。
zh-Hant | API 金鑰 | 請輸入API金鑰。
th | บัญชี | สร้างบัญชีใหม่
en | policy | Read our policies.
en | child | Add the children.
""")

OTHER_WORDS = table("""
de | Konto | Öffnen Sie den Kontakt.
de | Konto | Die Kontrolle ist aktiv.
de | Datei | Die Daten sind da.
de | Ordner | Alles ist in Ordnung.
de | Rechnung | Starten Sie den Rechner.
de | Ort | Hier ist die Antwort.
de | Arbeitsbereich | Lesen Sie den Arbeitsbericht.
de | anmelden | Melden Sie sich ab.
sv | fil | Öppna din profil.
nl | account | Open uw profiel.
fr | mot de passe | Le délai passe vite.
fr | espace de travail | Ouvrez votre zone de travail.
fr | carte | Ouvrez le carton.
fr | Asie du Sud | Asie du Nord
es | cuenta | Lee el cuento.
es | puerta | Abre el puerto.
es | carpeta | Abre el directorio.
es | contraseña | Es un contrasentido.
it | conto | Apri il contatto.
it | cartella | Apri il cartello.
pt | pasta | Fale com o pastor.
pl | konto | Dodaj kontakt.
pl | plik | Otwórz aplikację.
ru | пароль | Это пароход.
ru | учётная запись | Удалите запись.
ru | счёт | Откройте счётчик.
fi | tili | Avaa tilaus.
fi | kansio | Avaa kansi.
tr | hesap | Hedefi seçin.
ar | حساب | افتح الحاسوب.
he | קובץ | פתחו את הקבוצה.
ko | 계정 | 계좌를 만드세요.
ja | ログ | ブログを開きます。
ja | フォルダー | ディレクトリを開きます。
zh-Hans | 文件夹 | 请打开文件。
th | บัญชี | สร้างโปรไฟล์ใหม่
es | C++ | Escrito en C.
""")

DERIVED = table("""
ru | сервер | Серверная ошибка.
es | configuración | Puedes configurar esto.
es | tarjeta de crédito | Usa una tarjeta virtual de crédito.
ja | サーバー | サーバに接続します。
""")

FORBIDDEN_FORMS = table("""
de | Konto | Account | Öffnen Sie Ihre Accounts.
de | Konto | Account | Öffnen Sie den Benutzeraccount.
de | Konto | Account | Ihr Konto ist ein Account.
de | GitHub | Github | Öffnen Sie Github.
fr | e-mail | email | Ouvrez votre email.
fr | courriel | e-mail | Le courriel et les e-mails.
pl | faktura | rachunek | Kwota jest na rachunku.
fi | kansio | hakemisto | Tallenna hakemistoon.
tr | hesap | profil | Profilinizi açın.
ar | حساب | ملف شخصي | افتح الملف الشخصي.
ko | 계정 | 어카운트 | 어카운트를 만드세요.
ja | ユーザー | ユーザ | ユーザを追加します。
zh-Hans | 登录 | 登陆 | 请先登陆。
zh-Hans | 文件 | 文件夹 | 请打开文件夹。
""")

NOT_FORBIDDEN = table("""
de | Benutzerkonto | Konto | Öffnen Sie das Benutzerkonto.
de | GitHub | Github | Öffnen Sie GitHub.
de | Stelle | Ort | Die Antwort steht an dieser Stelle.
nl | website | site | Open de website.
fr | e-mail | email | Ouvrez votre e-mail.
fr | Asie du Sud-Est | Asie du Sud | Voyagez en Asie du Sud-Est.
es | aplicación | app | La aplicación de Apple.
es | conector | puerto | El conector está junto a la puerta.
ru | учётная запись | запись | Войдите в учётную запись.
ja | ユーザー | ユーザ | ユーザーを追加します。
ja | 記録 | ログ | ログインして記録を見ます。
zh-Hans | 文件夹 | 文件 | 请打开文件夹。
""")


@pytest.mark.parametrize(("lang", "term", "sentence"), FORMS)
def test_a_form_of_the_term_satisfies_the_glossary(lang, term, sentence):
    assert findings(lang, term, sentence) == []


@pytest.mark.parametrize(("lang", "term", "sentence"), OTHER_WORDS)
def test_another_word_does_not(lang, term, sentence):
    assert [(f.code, f.severity) for f in findings(lang, term, sentence)] == [("term_missing", "error")]


@pytest.mark.parametrize(("lang", "term", "sentence"), DERIVED)
def test_a_derived_or_parted_term_is_a_warning(lang, term, sentence):
    assert [(f.code, f.severity) for f in findings(lang, term, sentence)] == [("term_altered", "warning")]


@pytest.mark.parametrize(("lang", "term", "forbidden", "sentence"), FORBIDDEN_FORMS)
def test_a_form_of_a_forbidden_term_is_one_error(lang, term, forbidden, sentence):
    found = findings(lang, term, sentence, [forbidden])
    assert [(f.code, f.severity) for f in found] == [("term_forbidden", "error")]
    assert sentence[found[0].span.start : found[0].span.end] == found[0].found


@pytest.mark.parametrize(("lang", "term", "forbidden", "sentence"), NOT_FORBIDDEN)
def test_a_word_that_only_resembles_a_forbidden_term_passes(lang, term, forbidden, sentence):
    assert findings(lang, term, sentence, [forbidden]) == []
