--  RM B.2, with the types that GNAT has on x86-64.
package Interfaces with Pure is
   type Integer_8 is range -2 ** 7 .. 2 ** 7 - 1;
   type Integer_16 is range -2 ** 15 .. 2 ** 15 - 1;
   type Integer_32 is range -2 ** 31 .. 2 ** 31 - 1;
   type Integer_64 is range -2 ** 63 .. 2 ** 63 - 1;
   type Integer_128 is range -2 ** 127 .. 2 ** 127 - 1;

   type Unsigned_24 is mod 2 ** 24;
   type Unsigned_8 is mod 2 ** 8;
   pragma Provide_Shift_Operators (Unsigned_8);
   type Unsigned_16 is mod 2 ** 16;
   pragma Provide_Shift_Operators (Unsigned_16);
   type Unsigned_32 is mod 2 ** 32;
   pragma Provide_Shift_Operators (Unsigned_32);
   type Unsigned_64 is mod 2 ** 64;
   pragma Provide_Shift_Operators (Unsigned_64);
   type Unsigned_128 is mod 2 ** 128;
   pragma Provide_Shift_Operators (Unsigned_128);

   type IEEE_Float_32 is digits 6;
   type IEEE_Float_64 is digits 15;
   type IEEE_Extended_Float is digits 18;
end Interfaces;
