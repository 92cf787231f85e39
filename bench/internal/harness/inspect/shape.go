package inspect

import (
	"reflect"
	"sync"
)

// A shape is what a walk needs to know of a type. Asking reflect at every value
// would cost more than the calls that are being checked.
type shape struct {
	typ    reflect.Type
	kind   reflect.Kind
	size   uintptr
	dense  bool // every byte is data: no pointer and no padding
	length int  // of an array
	elem   *shape
	fields []field
}

type field struct {
	offset uintptr
	*shape
}

var shapes = struct {
	sync.Mutex
	of map[reflect.Type]*shape
}{of: map[reflect.Type]*shape{}}

func shapeOf(t reflect.Type) *shape {
	shapes.Lock()
	defer shapes.Unlock()
	return learn(t)
}

func learn(t reflect.Type) *shape {
	if s := shapes.of[t]; s != nil {
		return s
	}
	s := &shape{typ: t, kind: t.Kind(), size: t.Size(), dense: isDense(t)}
	shapes.of[t] = s // before its parts, which may lead back to it
	switch s.kind {
	case reflect.Array:
		s.length, s.elem = t.Len(), learn(t.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Map:
		s.elem = learn(t.Elem())
	case reflect.Struct:
		// Locks, pools and time zones change, or differ between processes, while
		// the data stays the same.
		if pkg := t.PkgPath(); pkg == "sync" || pkg == "time" && t.Name() == "Location" {
			break
		}
		for f := range t.Fields() {
			s.fields = append(s.fields, field{f.Offset, learn(f.Type)})
		}
	default:
	}
	return s
}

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
