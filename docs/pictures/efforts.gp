# Draws efforts.svg from the first table of figures.md: gnuplot efforts.gp
$ours << END
0.024 114.3 fast
0.50 94.4 contest
15.2 91.9 max
END
$yardstick << END
0.098 118.7 "32 rows"
0.70 102.2 "4,096 rows"
END

set terminal svg size 720,400 font "sans-serif,14" background "white"
set output "efforts.svg"
set logscale x
set xrange [0.01:40]
set yrange [85:125]
set xlabel "CPU seconds a game"
set ylabel "mean queries"
set border 3
set tics nomirror
set grid linecolor "#dddddd" dashtype solid
set arrow from 2, graph 0 to 2, graph 1 nohead dashtype 2 linecolor "#777777"
set label "the contest's limit" at 2.15, 108 textcolor "#555555"
plot $ours with linespoints pointtype 7 linewidth 2 linecolor "#155e7a" title "dungeon", \
     $ours with labels center offset 0,-1 textcolor "#155e7a" notitle, \
     $yardstick with linespoints pointtype 5 linewidth 2 linecolor "#c77700" title "yardstick", \
     $yardstick with labels right offset -1,0 textcolor "#c77700" notitle
