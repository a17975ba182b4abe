def depth(count) = count.zero? ? 0 : 1 + depth(count - 1)

def cell(rows, at)
  rows.fetch(at) # crashes
end

rows = $stdin.read.split
cell(rows, 9) if ENV["MODE"] == "crash"
puts "Queen can escape." if depth(200_000).positive?
