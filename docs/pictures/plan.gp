# Draws plan.svg from plan.txt, which a test holds to the solver's plan: gnuplot plan.gp
set terminal svg size 1000,270 font "sans-serif,14" background "white"
set output "plan.svg"
set xrange [0:198]
set yrange [-0.5:1.5]
set xlabel "queries"
set border 1
set xtics nomirror out (0, 54, 72, 111, 141, 164, 179, 196)
set ytics ("exact" 0, "hits" 1) scale 0
set key above left reverse Left samplen 1 width 1
set style fill solid border linecolor "white"

# Each of these reads the row that is being drawn. A line of the contest's plan has 3 to 8 slots.
is_line(row) = $4 >= 3 && $4 <= 8
middle(row) = ($1 - 1 + $2) / 2
bottom(row) = strcol(3) eq "hits" ? 0.7 : -0.3
top(row) = strcol(3) eq "exact" ? 0.3 : 1.3
level(row) = (bottom(row) + top(row)) / 2

plot "plan.txt" using (is_line(0) ? NaN : middle(0)):(level(0)):($1 - 1):2:(bottom(0)):(top(0)) \
         with boxxyerror fillcolor "#f0b35c" title "a cell that is no line: its slots, and the two guesses", \
     "" using (is_line(0) ? middle(0) : NaN):(level(0)):($1 - 1):2:(bottom(0)):(top(0)) \
         with boxxyerror fillcolor "#8cc3d8" title "a line: its slots", \
     "" using ($4 > 8 ? middle(0) : NaN):(level(0)):(sprintf("%d\n%s %s", $4, strcol(5), strcol(6)[1:2])) \
         with labels offset 0,0.4 font ",13" noenhanced notitle, \
     "" using (is_line(0) ? middle(0) : NaN):(level(0)):4 with labels font ",11" notitle
