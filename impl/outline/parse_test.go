package outline_test

import (
	"strings"
	"testing"

	"example.com/hotpath/impl/outline"
	"example.com/hotpath/internal/scan/scantest"
)

const (
	rectsText    = "[[-1,0,4,3],[2,1,6,2]]"
	pointsJSON   = `"characterX": -1, "characterY": 3, "itemX": 6, "itemY": 2`
	objectText   = `{"rectangle": ` + rectsText + `, ` + pointsJSON + `}`
	argsText     = rectsText + ", -1, 3, 6, 2"
	callText     = argsText + "\n"
	assignedText = "rectangle = " + rectsText + "\ncharacterX = -1\ncharacterY = 3\nitemX = 6\nitemY = 2\n"
	plainText    = "2\n-1 0 4 3\n2 1 6 2\n-1 3 6 2\n"
	headerText   = "rectangle\tcharacterX\tcharacterY\titemX\titemY\tresult\n"
)

// spellings are the ways to write one case.
var spellings = []string{
	plainText,
	objectText + "\n",
	"[" + objectText + "]\n",
	"[\n{\n" + pointsJSON + ",\n\"rectangle\" :\n[\n[\n-1,\n0,\n4,\n3\n],\n[2, 1, 6, 2]\n]\n}\n]\n",
	callText,
	"{{-1, 0, 4, 3}, {2, 1, 6, 2}}, -1, 3, 6, 2\n",
	"{\n{-1,0,4,3},\n{2,1,6,2},\n},\n-1, 3,\n6, 2\n",
	"solution(" + rectsText + ", -1, 3, 6, 2);\n",
	"solution(new int[][] {{-1, 0, 4, 3}, {2, 1, 6, 2}}, -1, 3, 6, 2);\n",
	"입력값 〉 " + callText,
	"Rectangles: " + callText,
	"[(-1, 0, 4, 3), (2, 1, 6, 2)], -1, 3, 6, 2 # 8\n",

	"print(solution(" + argsText + "))  # 8\n",
	"print(solution(" + argsText + "), 8)\n",
	"print(\n\tsolution(\n" + argsText + ",\n)\n)\n",
	"print(solution([\n[-1,0,4,3], # low\n# and\n[2,1,6,2],\n], -1, 3, 6, 2))\n",
	"assert solution(" + argsText + ") == 8\n",
	">>> answer = solution(" + argsText + ")\n",
	"console.log(solution(" + argsText + ")); // [8]\n",
	"System.out.println(new Solution().solution(new int[][]{{-1,0,4,3},{2,1,6,2}}, -1, 3, 6, 2));\n",
	"cout << solution({{-1,0,4,3},{2,1,6,2}}, -1, 3, 6, 2) << endl;\n",
	"fmt.Println(solution([][]int{{-1,0,4,3},{2,1,6,2}}, -1, 3, 6, 2))\n",
	"solution(" + rectsText + ", -1, 3, itemY=2, itemX=6)\n",

	assignedText,
	assignedText + "print(solution(rectangle, characterX, characterY, itemX, itemY))\n",
	"item_y = 2 # last\nitem_x = 6\ncharacter_x: int = -1\ncharacter_y = 3\nrectangles = [\n[-1,0,4,3],\n[2,1,6,2]\n]\n",
	"rectangle = [\n[-1,0,4,3],\n[2,1,6,2]\n]\ncharacterX, characterY = -1, 3\nitemY, itemX = 2, 6\n",
	"Input: rectangle = " + rectsText + ", characterX = -1, characterY = 3, itemX = 6, itemY = 2\n",
	"int[][] rectangle = {{-1,0,4,3},{2,1,6,2}};\nint characterX = -1, characterY = 3;\nint itemX = 6; int itemY = 2;\n",
	"int rectangle[2][4] = {{-1,0,4,3},{2,1,6,2}};\nconst characterX = -1;\nlet characterY = 3;\nitemX := 6\nvar itemY = 2\n",
	"rectangle: " + rectsText + "\ncharacterX: -1\ncharacterY: 3\nitemX: 6\nitemY: 2\n",

	rectsText + "\t-1\t3\t6\t2\n",
	rectsText + "\t\t\t\t-1 3 6 2\n",
	rectsText + "\t-1\t3\t6\t2\t8\n",
	rectsText + " -1 3 6 2 8\n",
	headerText + rectsText + "\t-1\t3\t6\t2\t8\n",
	"| " + rectsText + " | -1 | 3 | 6 | 2 |\n",
	rectsText + "|-1|3|6|2|8\n",
	"| **rectangle** | characterX | characterY | itemX | itemY | result |\n|:--|--:|---|---|---|---|\n| " + rectsText + " | -1 | 3 | 6 | 2 | |\n",
}

func TestParse(t *testing.T) {
	want := outline.Problem{
		Rectangles: []outline.Rect{{X1: -1, Y1: 0, X2: 4, Y2: 3}, {X1: 2, Y1: 1, X2: 6, Y2: 2}},
		Character:  outline.Point{X: -1, Y: 3},
		Item:       outline.Point{X: 6, Y: 2},
	}
	for _, text := range spellings {
		scantest.Accepts(t, outline.Parse, text, want)
	}
}

func TestParseCountsCases(t *testing.T) {
	const single = "1\n0 0 1 1\n0 0 1 1\n"
	for text, want := range map[string]int{
		single:                                1,
		"1\n" + single:                        1,
		single + single:                       2,
		"2\n" + single + plainText:            2,
		plainText + single:                    2,
		objectText + objectText:               2,
		"2\n" + objectText + ",\n" + callText: 2,
		"3\n[" + objectText + "," + objectText + "]\n" + single: 3,
		strings.Join(spellings, ""):                             len(spellings),
	} {
		if got, err := outline.Parse("f", strings.NewReader(text)); len(got) != want {
			t.Errorf("%q: got %d cases and %v, want %d", text, len(got), err, want)
		}
	}
}

var slips = []scantest.Slip{
	{"0 0 1 1\n0 0 1 1\n", 1, "is the size line missing?"},
	{"0\n0 0 1 1\n", 1, "count of rectangles is 0"},
	{"1000001\n0 0 1 1\n", 1, "from 1 to 1000000"},
	{"2\n0 0 1 1\n0 0 1 1\n", 3, "count of rectangles is 2 on line 1"},
	{"2\n0 0 1 1\n0 0 1 1\n" + plainText, 4, "count of rectangles is 2 on line 1"},
	{"1\n0 0 2 2\n1 1 3 3\n0 0 3 3\n", 4, "one line too many"},
	{"1\n0 0 1\n0 0 1 1\n", 2, "rectangle 1 has 3 numbers"},
	{"1\n0 0 1 1\n0 0 1 1 2\n", 3, "found 5 numbers"},
	{"1\n0,0,1,1\n0,0,1,1\n", 2, "spaces between numbers"},
	{"1\n0 0 4294967297 1\n0 0 1 1\n", 2, "4294967297 is outside"},
	{"1\n0 0 1 1\n0 0 1 4294967297\n", 3, "itemY: the coordinate"},
	{"3\n" + plainText, 1, "says 3 cases"},
	{plainText + "8\n", 5, "expected answer"},
	{plainText + "2\n" + plainText, 5, "expected answer"},
	{plainText + "1\n" + callText, 5, "expected answer"},
	{plainText + "8\nExample 2\n" + plainText, 5, "expected answer"},

	{"2\n0 0 2 2\n1 1 1 3\n0 0 2 0\n", 3, "flat"},
	{"[[0,0,2,2],\n[3,3,1,1]], 0, 0, 2, 0", 2, "reversed"},
	{"2\n0 0 1 1\n5 5 6 6\n0 0 1 1\n", 3, "piece"},
	{"[[0,0,2,2]],\n1, 1,\n2, 0", 2, "outline"},
	{"[[0,0,2,2]],\n0, 0,\n9, 9", 3, "outline"},
	{"[], 0, 0, 0, 0", 1, "0 rectangles"},

	{"[0,0,1,1], 0, 0, 1, 1", 1, "want a rectangle"},
	{"[[0,0,1]], 0, 0, 1, 1", 1, "rectangle 1 has 3 numbers"},
	{"[[0,0,1,1,1]], 0, 0, 1, 1", 1, "rectangle 1 has 5 numbers"},
	{"[[0,0,1,1}], 0, 0, 1, 1", 1, "want a comma or ]"},
	{"[[0,0,1.5,1]], 0, 0, 1, 1", 1, `"1.5" is not a whole number`},
	{"[[0,0,1,1],", 1, "the file ends"},
	{"oops" + callText + callText, 1, "want the rectangles"},
	{rectsText + ", -1, 3, 6\n" + callText, 1, "needs a comma and itemY"},
	{rectsText + ", -1, 3, 6,\n" + plainText, 3, "is the size line missing?"},
	{rectsText + ", -1, 3, 6, 2, 8\n", 1, "expected answer"},
	{callText + "8\n", 2, "expected answer"},
	{callText + "기댓값 〉 8\n" + callText, 2, "expected answer"},
	{"solution(" + callText, 1, "closing )"},
	{"print(solution(" + argsText + ")\n" + plainText, 2, "closing )"},
	{"print(solution(" + argsText + ", 8))", 1, "closing )"},
	{"print(solution(" + argsText + "), solution(" + argsText + "))", 1, "a line of its own"},
	{"solution(" + rectsText + ", characterY=3, -1, 6, 2)", 1, "the name of a field"},

	{"rectangle = " + rectsText + "\ncharacterX = -1\n", 2, "needs characterY"},
	{"rectangle = " + rectsText + "\ncharacterX = -1\n" + assignedText, 3, `"rectangle" is given twice`},
	{"rectangle = " + rectsText + "\ncx = -1\n", 2, "the name of a field"},
	{"rectangle = " + rectsText + "\ncharacterX = 1 - 2\n", 2, "characterY"},
	{"rectangle = " + rectsText + "\ncharacterX, characterY = -1\nitemX = 6", 2, "characterY"},
	{strings.Replace(assignedText, "itemY = 2", "itemY = 2 + 1", 1), 5, `"+ 1" follows`},
	{strings.Replace(assignedText, "itemX = 6", "itemX = 7", 1), 4, "outline"},
	{assignedText + "result = 8\n", 6, "expected answer"},
	{assignedText + "itemY = 1\n", 6, "needs rectangle"},
	{assignedText + "solution(rectangle, characterY, characterX, itemX, itemY)\n", 6, "in that order"},

	{rectsText + "\t-1\t3\t6\n", 1, "no itemY"},
	{rectsText + "\t-1\t3\t\t6\t2\n", 1, "no itemX"},
	{"|" + rectsText + "|-1||3|6|2|\n", 1, "no characterY"},
	{rectsText + "\t-1\t3\t6\t2\t8\t9\n", 1, "too many cells"},
	{rectsText + "\t-1\t3\t6 002\t2\n", 1, `want itemX, but "6 002"`},
	{rectsText + "\t-1\t3\t6\t2\tx\n", 1, "want the result"},
	{"rectangle\tcharacterY\tcharacterX\titemY\titemX\n" + callText, 1, "in that order"},
	{"rectangle\tresult\tcharacterX\tcharacterY\titemX\titemY\n" + callText, 1, "in that order"},
	{"rectangle\tid\tcharacterX\tcharacterY\titemX\titemY\n" + callText, 1, "in that order"},
	{"[rectangle] [characterY] [characterX] [itemX] [itemY]\n" + callText, 1, "in that order"},
	{callText + "---\n" + callText, 2, "opens no other form"},
	{headerText, 1, "no row"},
	{`"` + rectsText + `",-1,3,6,2,8`, 1, "in quotes"},

	{"{\n" + pointsJSON + "}", 1, `"rectangle" is missing`},
	{`{"itemX": 1, "itemX": 1}`, 1, "twice"},
	{`{"itemX": null}`, 1, `"null" is not a whole number`},
	{`{"itemX" 1}`, 1, "colon"},
	{`{"itemX: 1}`, 1, "never closed"},
	{`{itemX: 1}`, 1, "double quotes"},
	{"{\"itemX\": 1,\n\"result\": 8}", 2, `unknown field "result"`},
	{objectText + " 8", 1, "expected answer"},
	{"[" + objectText + ", 8]", 1, "want an object"},
	{objectText[1:] + "\n" + objectText, 1, "want the rectangles"},
}

func TestParseSlips(t *testing.T) { scantest.Refuses(t, outline.Parse, slips) }

func TestParseStopsAtTheBound(t *testing.T) {
	text := "[" + strings.Repeat("[0,0,1,1],", outline.MaxRectangles+1)
	scantest.Refuses(t, outline.Parse, []scantest.Slip{{text, 1, "more than 1000000 rectangles"}})
}

func FuzzParse(f *testing.F) {
	touching := "[[1,4,4,5],[4,2,6,4],[1,3,2,6],[2,2,5,3],[0,0,1,3]], 1, 4, 6, 2\n"
	scantest.Fuzz(f, outline.Parse, outline.Solvers(), append([]string{touching}, spellings...), slips)
}
