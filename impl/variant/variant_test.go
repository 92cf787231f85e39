package variant_test

import (
	"errors"
	"testing"

	"example.com/hotpath/impl/variant"
)

func TestFindListsTheNamesOnAMiss(t *testing.T) {
	variants := []variant.Variant[int]{{Name: "slow"}, {Name: "fast"}}
	if v, err := variant.Find(variants, "fast"); err != nil || v.Name != "fast" {
		t.Errorf("Find(fast) = %q, %v", v.Name, err)
	}
	const want = `no variant named "fas": choose from slow, fast`
	if _, err := variant.Find(variants, "fas"); err == nil || err.Error() != want {
		t.Errorf("Find(fas) gave %v, want %s", err, want)
	}
}

func TestAffordDeclinesOnlyPastTheBudget(t *testing.T) {
	var defaults variant.Options
	if err := defaults.Afford("the grid", variant.DefaultMaxMemory); err != nil {
		t.Errorf("the whole budget was refused: %v", err)
	}
	const want = "the grid needs 1.5 MiB, over the memory budget of 1 KiB (--max-memory)"
	err := variant.Options{MaxMemory: 1024}.Afford("the grid", 3<<19)
	if declined, ok := errors.AsType[*variant.DeclinedError](err); !ok || declined.Reason != want {
		t.Errorf("got %v, want a decline: %s", err, want)
	}
}
