<?php
// Renders each line of input with vsprintf, Laravel or Symfony. asking.py describes the lines.
require 'Illuminate/Translation/autoload.php';
require 'Symfony/Component/Translation/autoload.php';

function laravel(string $lang, string $text, array $values): string
{
    $translator = new Illuminate\Translation\Translator(new Illuminate\Translation\ArrayLoader(), $lang);
    $translator->addLines(['app.message' => $text], $lang);
    return isset($values['count'])
        ? $translator->choice('app.message', $values['count'], $values)
        : $translator->get('app.message', $values);
}

function symfony(string $lang, string $text, array $values): string
{
    $parameters = array_combine(array_map(fn ($name) => "%$name%", array_keys($values)), $values);
    return (new Symfony\Component\Translation\IdentityTranslator())->trans($text, $parameters, null, $lang);
}

function printf_of(string $lang, string $text, array $values): string
{
    return vsprintf($text, array_values($values));
}

error_reporting(E_ERROR);
while (($line = fgets(STDIN)) !== false) {
    $fields = explode("\t", rtrim($line, "\n"));
    $values = [];
    foreach (array_slice($fields, 2) as $pair) {
        [$name, $value] = explode('=', $pair);
        $values[$name] = is_numeric($value) ? (int) $value : $value;
    }
    try {
        echo '=', $argv[1]($fields[0], $fields[1], $values), "\n";
    } catch (Throwable) {
        echo "!\n";
    }
}
