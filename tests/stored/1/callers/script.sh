#!/bin/sh
# Uses every command and flag of release 1's command.

# The exit status, and what is printed.
output() {
  echo "@@ $*"
  mapgraft "$@"
  printf '\n@@ status of %s\n%s\n' "$*" $?
}

# The exit status, and whether the wording has the part that a script would look for.
says() {
  pattern=$1
  shift
  said=$(mapgraft "$@")
  printf '@@ status of %s\n%s\n' "$*" $?
  printf '@@ %s says %s\n' "$*" "$pattern"
  case $said in *"$pattern"*) echo yes ;; *) echo no ;; esac
}

written() { printf '@@ the file %s\n%s\n' "$1" "$(cat "$1")"; }
holds() { printf '@@ %s has %s\n%s\n' "$1" "$2" "$(grep -q "$2" "$1" && echo yes)"; }

hall=maps/hall.dmm
says 'mapgraft ' --version
says preview --help
says --seed run -h
output no-such-command
output run
output run $hall --no-such-flag

output run $hall --seed 1 --set players=20 --set day=one --report report.json
written maps/hall.mapmanipout.dmm
written report.json
output run $hall --replay report.json -o -
output run $hall --seed=a --pick room@1,2,1=den --pick room@5,2,1=none --report - --output picked.dmm
written picked.dmm
output run $hall --seed 2 --dialect aurora --root . -o -
output run $hall --seed 2 --dialect paradise -o -
output run $hall --config divides.jsonc --set players=2 -o -
output run $hall --root levels -o -
output run faulty maps --seed 3 -j 2 -q
output run maps --seed 3 --jobs 1 --quiet
output run faulty/cell.dmm --seed 1 --report -

says '0 faults' check maps
says '0 faults' check $hall --format text --dialect aurora --root . -j 1 -q
says no-site check $hall --config idle.jsonc
says no-site check $hall --config idle.jsonc --strict
says '::error file=faulty/cell.jsonc,line=2' check faulty --format github
output check faulty maps --format json --jobs 2 --quiet
output check $hall --config divides.jsonc --set players=0 --format json

output preview $hall
holds maps/hall.preview.html '</html>'
output preview $hall -o hall.svg --seed 1 --set players=20 --pick room=den --dialect aurora --root .
holds hall.svg '</svg>'
says '</svg>' preview $hall --format svg --output - --replay report.json
says '</html>' preview $hall --format html -o - --config idle.jsonc
says '</svg>' preview levels/one.lvl --format svg -o -

output tags render village.txt
output tags render village.txt --mark 7
output tags render - --all <village.txt
output tags ids village.txt
output tags from-map $hall --seed 1 --set players=20 --pick room=den --dialect aurora --root . --objects
output tags from-map $hall --replay report.json -o minimap.txt
written minimap.txt
output tags from-map $hall --config divides.jsonc --set players=2 --objects --output -
output tags from-map levels/one.lvl

says 'saved tower.lvl' level edit tower.lvl --script edits.txt --qwerty
written tower.lvl
printf 'place L 9 9 9\nnext none\n' | says 'saved tower.lvl' level edit tower.lvl
printf 'place L 8 8 8\ndiscard\n' | says saved level edit tower.lvl --script -
output level cells tower.lvl
output level check levels tower.lvl --format json
says level-loop level check levels/one.lvl --format text
says '::warning ' level check levels --format github --strict
output level convert levels/two.lvl --legend legend.json -o two.dmm
written two.dmm
output level convert two.dmm --legend legend.json --output -
output level convert levels/one.lvl

says '0 faults' board check boards --vocabulary vocabulary.json --format text
output board check boards/gallery.zone.json boards/pit.tile.json --vocabulary other-vocabulary.json --format json
says '::warning ' board check boards/gallery.zone.json --format github --strict
output board show boards/chamber.zone.json --turn 90 --join south=boards/gallery.zone.json --join 1=boards/chamber.zone.json --format text
output board show boards/gallery.zone.json --format json
output board layout boards --seed 2 --format text
output board layout boards/chamber.zone.json --rooms 1 --seed 2 --format json
output board layout boards --rooms 3 --width 9 --height 30 --seed 2
output board fire boards/pit.tile.json --event onWalkOn --subject hero --stat agility=1 --set health=9 --seed 1 --format text
output board fire boards/pit.tile.json --event onFall --subject hero --seed 1 --vocabulary vocabulary.json --format json
