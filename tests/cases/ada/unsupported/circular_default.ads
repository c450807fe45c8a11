package Circular_Default is  --! construct unsupported
   type Inner is private;  --! construct unsupported
   type Outer is record  --! construct unsupported
      Part : Inner;
   end record;
   function Seed (From : Outer := (Part => <>)) return Integer with Import, Global => null;
private
   type Inner is record
      Value : Integer := Seed;
   end record;
   Object : Inner;
end Circular_Default;
