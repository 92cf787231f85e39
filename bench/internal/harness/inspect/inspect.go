// Package inspect looks at all the memory that a value reaches, to tell how
// large it is and whether it has changed.
package inspect

import (
	"cmp"
	"hash/crc32"
	"math"
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

// Size returns roughly how many bytes v reaches, counting shared memory once.
func Size(v any) int { return walkAll(v).size }

// Hash returns a digest of the data that v reaches. It ignores addresses,
// functions and channels, so equal data has one digest in every process, and in
// every release: the two sides of a run may be built with different ones.
func Hash(v any) uint64 { return walkAll(v).hash }

// Glance is Hash of the nearest data only, as *v may point into a huge structure.
// It is called for every result, so it makes no garbage of its own.
func Glance[T any](v *T) uint64 {
	const pointers = 32
	w := glancers.Get().(*walker)
	defer glancers.Put(w)
	w.seen.reset()
	w.hash, w.visits = 0, pointers
	w.walk(place{unsafe.Pointer(v), shapeOf(reflect.TypeFor[T]())})
	return w.hash
}

var glancers = sync.Pool{New: func() any { return new(walker) }}

func walkAll(v any) *walker {
	w := &walker{visits: math.MaxInt}
	w.walk(placeOf(reflect.ValueOf(&v).Elem()))
	return w
}

// A place is a value in memory.
type place struct {
	at unsafe.Pointer
	*shape
}

// placeOf copies a value to where it has an address, as those in maps and interfaces have none.
func placeOf(v reflect.Value) place {
	copied := reflect.New(v.Type())
	copied.Elem().Set(v)
	return place{copied.UnsafePointer(), shapeOf(v.Type())}
}

func (p place) reflected() reflect.Value { return reflect.NewAt(p.typ, p.at).Elem() }

type walker struct {
	size      int
	hash      uint64
	seen      digestSet // of address, length and type
	pending   []place   // behind pointers, as recursion could not follow a long list
	byAddress bool      // a pointer stands for itself, as in a map's key
	visits    int       // how many more pointers, slices and maps may be followed
}

func (w *walker) walk(root place) {
	w.value(root)
	for i := 0; i < len(w.pending); i++ { //nolint:intrange // it grows meanwhile
		w.value(w.pending[i])
	}
	clear(w.pending)
	w.pending = w.pending[:0]
}

// mixed multiplies by 2⁶⁴ over the golden ratio, and folds the high bits, where
// that leaves most of the change, into the low ones.
func mixed(hash, bits uint64) uint64 {
	hash = (hash ^ bits + 1) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

func (w *walker) mix(bits uint64) { w.hash = mixed(w.hash, bits) }

func (w *walker) value(p place) {
	switch p.kind {
	case reflect.Bool:
		if *(*bool)(p.at) {
			w.mix(1)
		}
		w.mix(0)
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		unused := 64 - 8*p.size
		w.mix(uint64(int64(p.bits()<<unused) >> unused)) // extends the sign
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Float64:
		w.mix(p.bits())
	case reflect.Float32:
		w.mix(math.Float64bits(float64(*(*float32)(p.at))))
	case reflect.Complex64, reflect.Complex128:
		c := p.reflected().Complex()
		w.mix(math.Float64bits(real(c)))
		w.mix(math.Float64bits(imag(c)))
	case reflect.String:
		text := *(*string)(p.at)
		w.bytes(unsafe.Slice(unsafe.StringData(text), len(text)))
	case reflect.Struct:
		for _, f := range p.fields {
			w.value(place{unsafe.Add(p.at, f.offset), f.shape})
		}
	case reflect.Array:
		w.elements(place{p.at, p.elem}, p.length)
	case reflect.Interface:
		if v := p.reflected().Elem(); v.IsValid() {
			w.value(placeOf(v))
		}
	case reflect.Pointer:
		w.pointer(*(*unsafe.Pointer)(p.at), p.shape)
	case reflect.Slice:
		w.slice(p)
	case reflect.Map:
		w.entries(p)
	default:
	}
}

func (p place) bits() uint64 {
	switch p.size {
	case 1:
		return uint64(*(*uint8)(p.at))
	case 2:
		return uint64(*(*uint16)(p.at))
	case 4:
		return uint64(*(*uint32)(p.at))
	default:
		return *(*uint64)(p.at)
	}
}

func (w *walker) firstVisit(target unsafe.Pointer, length int, from *shape) bool {
	if target == nil || length == 0 || w.visits == 0 {
		return false
	}
	address, kind := uint64(uintptr(target)), uint64(uintptr(unsafe.Pointer(from)))
	if !w.seen.add(mixed(mixed(mixed(0, address), uint64(length)), kind)) {
		return false
	}
	w.visits--
	return true
}

func (w *walker) pointer(target unsafe.Pointer, s *shape) {
	if w.byAddress {
		w.mix(uint64(uintptr(target)))
	} else if w.firstVisit(target, 1, s) {
		w.size += int(s.elem.size)
		w.pending = append(w.pending, place{target, s.elem})
	}
}

func (w *walker) slice(p place) {
	header := *(*[]struct{})(p.at) // every slice has the same
	first, length := unsafe.Pointer(unsafe.SliceData(header)), len(header)
	w.mix(uint64(length))
	if !w.firstVisit(first, length, p.shape) {
		return
	}
	if size := length * int(p.elem.size); p.elem.dense {
		w.bytes(unsafe.Slice((*byte)(first), size))
	} else {
		w.size += size
		w.elements(place{first, p.elem}, length)
	}
}

func (w *walker) elements(first place, length int) {
	for i := range uintptr(length) {
		w.value(place{unsafe.Add(first.at, i*first.size), first.shape})
	}
}

// entries walks a map in the order of its keys' digests, since it has none of its own.
func (w *walker) entries(p place) {
	m := p.reflected()
	w.mix(uint64(m.Len()))
	if !w.firstVisit(m.UnsafePointer(), m.Len(), p.shape) {
		return
	}
	type entry struct {
		order      uint64
		key, value place
	}
	all := make([]entry, 0, m.Len())
	for key, value := range m.Seq2() {
		order, e := walker{byAddress: true}, entry{key: placeOf(key), value: placeOf(value)}
		order.value(e.key)
		e.order = order.hash
		all = append(all, e)
	}
	slices.SortFunc(all, func(a, b entry) int { return cmp.Compare(a.order, b.order) })
	for _, e := range all {
		w.size += int(e.key.size + e.value.size)
		w.value(e.key)
		w.value(e.value)
	}
}

func (w *walker) bytes(data []byte) {
	w.size += len(data)
	w.mix(uint64(crc32.ChecksumIEEE(data))<<32 | uint64(uint32(len(data))))
}
