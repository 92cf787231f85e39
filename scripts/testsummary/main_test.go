package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSummarize(t *testing.T) {
	const events = `{"Action":"build-output","Output":"c.go:1: syntax error\n"}
{"Action":"output","Package":"a","Test":"TestQuiet","Output":"    a_test.go:1: chatter\n"}
{"Action":"pass","Package":"a","Test":"TestQuiet"}
{"Action":"output","Package":"a","Test":"TestBrowser","Output":"=== RUN   TestBrowser\n"}
{"Action":"output","Package":"a","Test":"TestBrowser","Output":"    a_test.go:2: no Chromium\n"}
{"Action":"output","Package":"a","Test":"TestBrowser","Output":"--- SKIP: TestBrowser (0.00s)\n"}
{"Action":"skip","Package":"a","Test":"TestBrowser"}
{"Action":"output","Package":"b","Test":"TestWrong","Output":"    b_test.go:3: got 1, want 2\n"}
{"Action":"fail","Package":"b","Test":"TestWrong"}
{"Action":"output","Package":"b","Test":"TestHang","Output":"panic: test timed out\n"}
{"Action":"output","Package":"a","Output":"PASS\n"}
{"Action":"output","Package":"a","Output":"ok a\n"}
{"Action":"output","Package":"b","Output":"FAIL b\n"}
`
	const want = `c.go:1: syntax error
ok a
panic: test timed out
    b_test.go:3: got 1, want 2
FAIL b

SKIPPED:
  a TestBrowser
      a_test.go:2: no Chromium
`
	var got strings.Builder
	if err := summarize(&got, strings.NewReader(events)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
