# Renders each line of input with Ruby's I18n. asking.py describes the lines.
require "i18n"

$stdin.set_encoding("UTF-8").each_line(chomp: true) do |line|
  _, text, *pairs = line.split("\t")
  values = pairs.to_h { |pair| pair.split("=") }.transform_keys(&:to_sym)
  puts "=#{I18n.interpolate(text, values.transform_values { |value| Integer(value, exception: false) || value })}"
rescue StandardError
  puts "!"
end
