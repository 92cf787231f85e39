// Package inspect looks at all the memory that a value reaches, to tell how
// large it is and whether it has changed.
package inspect

import (
	"cmp"
	"hash/crc32"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// Size returns roughly how many bytes v reaches, counting shared memory once.
func Size(v any) int { return walk(reflect.ValueOf(v), math.MaxInt).size }

// Hash returns a digest of the data that v reaches. It ignores addresses,
// functions and channels, so equal data has one digest in every process.
func Hash(v any) uint64 { return walk(reflect.ValueOf(v), math.MaxInt).hash }

// Glance is Hash of the nearest data only, as v may point into a huge structure.
func Glance(v any) uint64 {
	const pointers = 32
	return walk(reflect.ValueOf(v), pointers).hash
}

type walker struct {
	size      int
	hash      uint64
	seen      map[visit]bool
	pending   []reflect.Value // behind pointers, as recursion could not follow a long list
	byAddress bool            // a pointer stands for itself, as in a map's key
	visits    int             // how many more pointers, slices and maps may be followed
}

type visit struct {
	at     unsafe.Pointer
	length int
	kind   reflect.Type
}

func walk(v reflect.Value, visits int) *walker {
	w := &walker{seen: map[visit]bool{}, pending: []reflect.Value{v}, visits: visits}
	for len(w.pending) > 0 {
		next := w.pending[0]
		w.pending = w.pending[1:]
		w.value(next)
	}
	return w
}

func (w *walker) mix(bits uint64) {
	w.hash = (w.hash ^ bits + 1) * 0x9e3779b97f4a7c15
	w.hash ^= w.hash >> 29
}

func (w *walker) value(v reflect.Value) {
	switch {
	case v.CanInt():
		w.mix(uint64(v.Int()))
	case v.CanUint() && v.Kind() != reflect.Uintptr:
		w.mix(v.Uint())
	case v.CanFloat():
		w.mix(math.Float64bits(v.Float()))
	case v.CanComplex():
		w.mix(math.Float64bits(real(v.Complex())))
		w.mix(math.Float64bits(imag(v.Complex())))
	default:
		w.composite(v)
	}
}

func (w *walker) composite(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		if v.Bool() {
			w.mix(1)
		}
		w.mix(0)
	case reflect.String:
		w.size += v.Len()
		w.bytes(unsafe.Slice(unsafe.StringData(v.String()), v.Len()))
	case reflect.Struct:
		w.fields(v)
	case reflect.Array:
		w.elements(v)
	case reflect.Interface:
		w.value(v.Elem())
	case reflect.Pointer:
		if w.byAddress {
			w.mix(uint64(v.Pointer()))
		} else if w.firstVisit(v, 1) {
			w.size += int(v.Type().Elem().Size())
			w.pending = append(w.pending, v.Elem())
		}
	case reflect.Slice:
		w.slice(v)
	case reflect.Map:
		w.entries(v)
	default:
	}
}

func (w *walker) firstVisit(v reflect.Value, length int) bool {
	key := visit{v.UnsafePointer(), length, v.Type()}
	if v.IsNil() || length == 0 || w.visits == 0 || w.seen[key] {
		return false
	}
	w.visits--
	w.seen[key] = true
	return true
}

func (w *walker) fields(v reflect.Value) {
	// Locks, pools and time zones change, or differ between processes, while
	// the data stays the same.
	if pkg := v.Type().PkgPath(); pkg == "sync" || pkg == "time" && v.Type().Name() == "Location" {
		return
	}
	for i := range v.NumField() {
		w.value(v.Field(i))
	}
}

func (w *walker) slice(v reflect.Value) {
	w.mix(uint64(v.Len()))
	if !w.firstVisit(v, v.Len()) {
		return
	}
	size := v.Len() * int(v.Type().Elem().Size())
	w.size += size
	if isDense(v.Type().Elem()) {
		w.bytes(unsafe.Slice((*byte)(v.UnsafePointer()), size))
	} else {
		w.elements(v)
	}
}

func (w *walker) elements(v reflect.Value) {
	for i := range v.Len() {
		w.value(v.Index(i))
	}
}

// entries walks a map in the order of its keys' digests, since it has none of its own.
func (w *walker) entries(v reflect.Value) {
	w.mix(uint64(v.Len()))
	if !w.firstVisit(v, v.Len()) {
		return
	}
	type entry struct {
		order      uint64
		key, value reflect.Value
	}
	var all []entry
	for key, value := range v.Seq2() {
		order := walker{byAddress: true}
		order.value(key)
		all = append(all, entry{order.hash, key, value})
	}
	slices.SortFunc(all, func(a, b entry) int { return cmp.Compare(a.order, b.order) })
	for _, e := range all {
		w.size += int(e.key.Type().Size() + e.value.Type().Size())
		w.value(e.key)
		w.value(e.value)
	}
}

func (w *walker) bytes(data []byte) {
	w.mix(uint64(crc32.ChecksumIEEE(data))<<32 | uint64(uint32(len(data))))
}

// isDense reports whether every byte of a t is data: no pointer and no padding.
func isDense(t reflect.Type) bool {
	switch kind := t.Kind(); kind {
	case reflect.Array:
		return isDense(t.Elem())
	case reflect.Struct:
		var size uintptr
		for field := range t.Fields() {
			if !isDense(field.Type) {
				return false
			}
			size += field.Type.Size()
		}
		return size == t.Size()
	default:
		return kind >= reflect.Bool && kind <= reflect.Complex128 && kind != reflect.Uintptr
	}
}
