package Base is
   type T is private;
   type Count is range 0 .. 9;
   Unfinished : constant Integer;  --! error no full declaration
   procedure Forgotten;  --! error has no body
private
   type T is record
      Hidden : Integer;
   end record;
end Base;

package body Base is
end Base;

package Base.Child is
   X : T := (Hidden => 1);  --! error found an aggregate
end Base.Child;

with Base;
procedure Illegal_Names (Input : Integer; C : in out Base.Count) is
   Twice : Integer := 0;
   Twice : Boolean;  --! error already declared
   Fixed : constant Integer := 1;
   Bare : String;  --! error needs bounds
   Big : Integer := 2 ** 31;  --! error outside the range
   Number : constant := Input;  --! error must be static
   type Loop_Back is record  --! error contain itself
      Again : Loop_Back;
   end record;
   V : Base.T;
   N : Integer;
   function F return Integer is (1);
   function F return Boolean is (True);
   procedure Take (A : Integer; B : out Integer) is null;
   procedure Either (A : Integer) is null;
   procedure Either (A : Boolean) is null;
begin
   N := Missing;  --! error not declared
   N := Base.Child.X;  --! error not declared
   N := V.Hidden;  --! error no visible component
   N := True;  --! error expected type `Integer`, found `Boolean`
   C := C + 1;  --! error no visible `+`
   N := 1 + (N * True);  --! error no visible `*`
   N := Integer ("1");  --! error cannot be converted
   Fixed := 2;  --! error a constant
   Input := 2;  --! error an `in` parameter
   Take (1, Fixed);  --! error a constant
   Take (1);  --! error lacks an argument for `B`
   Take (1, N, 3);  --! error too many
   Take (1, C => N);  --! error no parameter `C`
   Either (F);  --! error ambiguous
   Either ('c');  --! error no visible procedure
   F;  --! error not a procedure
   for I in 1 .. 3 loop
      I := 0;  --! error a loop parameter
   end loop;
end Illegal_Names;
