package asm

import (
	"bytes"
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var program = map[string]string{
	"go.mod": "module demo\n\ngo 1.26\n",
	"main.go": `package main

func kernel()

func main() {
	kernel()
}
`,
	"kernel_amd64.s": `TEXT ·kernel(SB), 4, $0
	VPSHUFB Y1, Y2, Y3
	VPERMB Z1, Z2, Z3
	VPTERNLOGD $0xca, Z1, Z2, Z3
	VMOVDQU8 (AX), K1, Z4
	PDEPQ AX, BX, CX
	LZCNTQ AX, BX
	RET
`,
	"kernel_arm64.s": `TEXT ·kernel(SB), 4, $0
	VADD V1.B16, V2.B16, V3.B16
	RET
`,
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFunctionsAreDecodedOnTheirLines(t *testing.T) {
	dir := t.TempDir()
	for name, text := range program {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	for _, target := range [][2]string{{"linux", "amd64"}, {"darwin", "arm64"}} {
		build := exec.Command("go", "build", "-o", "demo", ".")
		build.Dir, build.Env = dir, append(os.Environ(), "GOOS="+target[0], "GOARCH="+target[1], "CGO_ENABLED=0", "GOFLAGS=")
		if out, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		binary, err := Open(filepath.Join(dir, "demo"))
		check(t, err)
		kernel, err := binary.Function(binary.Address("main.kernel") + 1)
		check(t, err)
		main, err := binary.Function(binary.Address("main.main"))
		check(t, err)
		check(t, binary.Close())

		source := strings.Split(strings.TrimSpace(program["kernel_"+target[1]+".s"]), "\n")[1:]
		decoded := kernel.Instructions()
		if len(decoded) < len(source) {
			t.Fatalf("%s: decoded only %+v", target, decoded)
		}
		for i, line := range source {
			// The decoder spells some operations without their size.
			if in := decoded[i]; in.Line != i+2 || !strings.HasPrefix(strings.TrimSpace(line), strings.Fields(in.Text)[0]) {
				t.Errorf("%s: line %d is %q, but was decoded as %+v", target, i+2, line, in)
			}
		}
		if !slices.ContainsFunc(main.Instructions(), func(in Instruction) bool { return in.Text == "CALL main.kernel(SB)" && in.Line == 6 }) {
			t.Errorf("%s: no call of the kernel in %+v", target, main.Instructions())
		}
		checkObject(t, kernel, main)
	}
}

func checkObject(t *testing.T, functions ...*Function) {
	t.Helper()
	object, err := Object(functions)
	check(t, err)
	file, err := elf.NewFile(bytes.NewReader(object))
	check(t, err)
	symbols, err := file.Symbols()
	check(t, err)
	text, err := file.Section(".text").Data()
	check(t, err)
	for i, f := range functions {
		if code := text[symbols[i].Value-file.Section(".text").Addr:][:symbols[i].Size]; symbols[i].Name != f.Name || !bytes.Equal(code, f.Code) {
			t.Errorf("the object has %+v for %s", symbols[i], f.Name)
		}
	}
}
