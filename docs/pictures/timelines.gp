# Draws timelines.svg from the costs in guarantee.md: gnuplot timelines.gp
array cost[5] = [59, 49, 39, 27, 11]
S = 18
cut = 8
R(a) = sum [pair = 0:a / 2] cost[pair + 1]
later(x, y) = x > y ? x : y
solved(a) = a < 0 ? 0 : later(R(a), solved(a - 1)) + S
A = R(9) + (10 - cut) * S
B = solved(cut - 1)

# Each row is a bar: its start, its end, its channel and its first digit.
set print $digits
do for [a = 0:8:2] { print R(a) - cost[a / 2 + 1], R(a), 1, a }
set print $groups
do for [a = 0:cut - 1] { print solved(a) - S, solved(a), 0, a }
do for [a = cut:9] { print A - (a - cut + 1) * S, A - (a - cut) * S, 1, a }
set print

set terminal svg size 860,270 font "sans-serif,14" background "white"
set output "timelines.svg"
set xrange [0:250]
set yrange [-0.5:1.5]
set xlabel "queries"
set border 1
set xtics nomirror out
set ytics ("p2" 0, "p1 + p2" 1) scale 0
set key above left reverse Left samplen 1 width 1
set style fill solid border linecolor "white"
do for [a = 0:cut - 1:2] {
    set arrow from R(a), 0.75 to solved(a) - S, 0.25 linecolor "#555555" size 3,20 fixed filled
}
set label sprintf("A = %d", A) at A + 3, 1
set label sprintf("B = %d", B) at B + 3, 0
plot $digits using 1:3:1:2:($3 - 0.25):($3 + 0.25) with boxxyerror \
         fillcolor "#f0b35c" title "weighing two tens digits", \
     $groups using 1:3:1:2:($3 - 0.25):($3 + 0.25) with boxxyerror \
         fillcolor "#8cc3d8" title "weighing a group's codes", \
     $digits using (($1 + $2) / 2):3:(sprintf("%d, %d", $4, $4 + 1)) with labels notitle, \
     $groups using (($1 + $2) / 2):3:4 with labels notitle
