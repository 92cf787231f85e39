// Package replay draws the solving of a case, frame by frame, as one HTML page that
// needs no network. The frames come from the oracles, and the page's script only
// paints them.
package replay

import (
	"bytes"
	"embed"
	"html/template"
)

// MaxCases is the most cases on one page.
const MaxCases = 200

// A Replay is the frames of one case.
type Replay struct {
	Problem string  `json:"problem"` // picks the script's painter
	Input   string  `json:"input"`
	Scene   any     `json:"scene"` // what is the same in every frame
	Frames  []Frame `json:"frames"`
}

// A Frame is one picture and what it shows.
type Frame struct {
	Caption string `json:"caption"`
	State   any    `json:"state"`
	Answer  string `json:"answer,omitempty"` // the judge's output, in the last frame
}

// A point is an x and a y of the picture, in cells.
type point [2]int

func (r *Replay) add(caption string, state any) {
	r.Frames = append(r.Frames, Frame{Caption: caption, State: state})
}

// end repeats the last picture, with the answer.
func (r *Replay) end(caption, answer string) {
	r.Frames = append(r.Frames, Frame{caption, r.Frames[len(r.Frames)-1].State, answer})
}

// A Page shows one replay or more.
type Page struct {
	Title   string
	Note    string // shown as it is, below the player
	Replays []Replay
}

//go:embed assets
var assets embed.FS

// HTML returns the page's file.
func (p Page) HTML() ([]byte, error) {
	page, err := template.ParseFS(assets, "assets/page.html")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.Execute(&out, struct {
		Page
		Style  template.CSS
		Script template.JS
	}{p, template.CSS(asset("style.css")), template.JS(asset("paint.js") + asset("player.js"))})
	return out.Bytes(), err
}

func asset(name string) string {
	text, err := assets.ReadFile("assets/" + name)
	if err != nil {
		panic(err) // the names are written in this package
	}
	return string(text)
}
