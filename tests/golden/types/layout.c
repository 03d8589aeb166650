struct padded { char c; int i; short s; };
struct flags { unsigned a : 3, b : 30, : 0, c : 1; };
struct tagged { char kind; union { int i; float f; }; char text[]; };
struct __attribute__((packed)) wire { char c; int i; };
#pragma pack(2)
struct capped { char c; int i; };
