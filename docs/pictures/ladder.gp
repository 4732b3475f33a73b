# Draws ladder.svg from the figures of tutorial.md: gnuplot ladder.gp
$rungs << END
532 "one question at a time"
494 "a reply has two counts"
197 "a count is worth more than a bit"
181 "keep a list of 32 rows"
147 "of 256 rows"
128 "of 4,096 rows"
113 "the engine, with 64 rows"
92 "with over 100,000"
END

secret_bits = 524.8
set terminal svg size 760,360 font "sans-serif,14" background "white"
set output "ladder.svg"
set xrange [0:900]
set yrange [7.6:-0.6]
set lmargin 29
set border 0
set ytics scale 0 nomirror
unset xtics
unset key
set style fill solid noborder
plot $rungs using ($1/2):0:($1/2):(0.34):ytic(2) with boxxyerror linecolor "#155e7a", \
     $rungs using 1:0:(sprintf("%d queries, %.1f bits each", $1, secret_bits/$1)) \
         with labels left offset 0.5,0
