# Prints each file that a script loads with `require_relative`, directly or not. Ruby's own lexer
# reads the sources. None of the user's code is run.
require "ripper"

IGNORED = %i[on_sp on_lparen on_tstring_beg on_ignored_nl].freeze
files = [File.realpath(ARGV[0])]
files.each do |file|
  tokens = Ripper.lex(File.read(file, encoding: "UTF-8")).reject { |_, kind| IGNORED.include?(kind) }
  tokens.each_cons(2) do |(_, kind, word), (_, next_kind, name)|
    next unless kind == :on_ident && word == "require_relative" && next_kind == :on_tstring_content

    other = File.expand_path("#{name.delete_suffix('.rb')}.rb", File.dirname(file))
    files << other if File.file?(other) && !files.include?(other)
  end
end
puts files
