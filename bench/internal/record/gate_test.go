package record

import "testing"

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		"5%": "5%", "2.5 %": "2.5%", "0%": "0%", "150%": "150%", "ns/op=7%": "7%", "sec/op=7%": "7%",
		"allocs/op=0%": "allocs/op=0%", " MB/s = 3% ": "MB/s=3%", "p=99-ns=1%": "p=99-ns=1%",
	} {
		var got Limits
		if err := got.Set(text); err != nil || got.String() != want {
			t.Errorf("%q gives %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "5", "0.05", "%", "-1%", "NaN%", "Inf%", "5%%", "=5%", "allocs/op", "allocs/op=0", "5%,B/op=0%"} {
		var got Limits
		if err := got.Set(text); err == nil {
			t.Errorf("%q gives %v", text, got)
		}
	}
}

func TestTheLastLimitOnAUnitHolds(t *testing.T) {
	var got Limits
	for _, text := range []string{"5%", "B/op=0%", "9%"} {
		if err := got.Set(text); err != nil {
			t.Fatal(err)
		}
	}
	if want := "B/op=0%, 9%"; got.String() != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
