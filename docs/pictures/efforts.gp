# Draws efforts.svg from the first table of figures.md: gnuplot efforts.gp
$efforts << END
0.024 113.4 fast
0.69 92.4 contest
28.4 90.7 max
END

set terminal svg size 720,400 font "sans-serif,14" background "white"
set output "efforts.svg"
set logscale x
set xrange [0.01:60]
set yrange [85:120]
set xlabel "CPU seconds a game"
set ylabel "mean queries"
set border 3
set tics nomirror
set grid linecolor "#dddddd" dashtype solid
unset key
set arrow from 2, graph 0 to 2, graph 1 nohead dashtype 2 linecolor "#777777"
set label "the contest's limit" at 2.15, 108 textcolor "#555555"
plot $efforts with linespoints pointtype 7 linewidth 2 linecolor "#155e7a", \
     $efforts with labels center offset 0,-1 textcolor "#155e7a"
