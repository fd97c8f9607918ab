# PKG_CONFIG_PATH=PREFIX/lib/pkgconfig make
PKG_CONFIG ?= pkg-config
CFLAGS += -std=c99 $(shell $(PKG_CONFIG) --cflags meander)
LDFLAGS += -Wl,-rpath,$(shell $(PKG_CONFIG) --variable=libdir meander)
LDLIBS += $(shell $(PKG_CONFIG) --libs meander)

tortuosity: tortuosity.c
