package Mixed with SPARK_Mode is
   type Handle is private;
   procedure Close (H : Handle) with Import;  --! unsupported access type
   function Early return Boolean with Import, Post => Late;  --! unsupported floating-point
   function Late return Boolean with Import, Pre => Float'First < 0.0;  --! unsupported floating-point
   subtype Even is Integer with Predicate => Even mod 2 = 0;  --! unsupported `Predicate`
   Port : Integer;  --! unsupported `Volatile`
   pragma Volatile (Port);  --! unsupported `Volatile`
   Under : Integer;  --! unsupported overlay
   Over : Integer with Address => Under'Address;  --! unsupported address
   Total : Integer := 0;
   function Show (X : Integer) return Integer is (X);  --! is show
   function Show (X : Float) return Integer with Import;  --! unsupported floating-point
   generic  --! unsupported generic unit
   procedure Bump;
   procedure Run;
   procedure Outside;
private
   type Handle is access Integer;  --! unsupported access type
end Mixed;

package body Mixed with SPARK_Mode is
   Unnamed : Integer := 0;
   procedure Bump is  --! unsupported generic unit
   begin
      Total := Show (Total);
   end Bump;
   procedure Step is new Bump;  --! unsupported instantiation
   procedure Run is  --! unsupported instantiation; mentions Show Total
      procedure Nested is null;
   begin
      Step;
   end Run;
   procedure Outside with SPARK_Mode => Off is
      F : Float := 1.0;
   begin
      Total := Integer (F);
   end Outside;
   function Fine return Integer is (Show (Total));  --! calls show
   function Hiding return Integer is  --! unsupported `Predicate`
      function Show (X : Even) return Integer is (1);
   begin
      return Show (2);
   end Hiding;
   procedure Handles is  --! unsupported exception handler
   begin
      null;
   exception
      when others => null;
   end Handles;
   function Accent return String is ("é");  --! unsupported outside ASCII
begin
   Total := Port;  --! unsupported `Volatile`
end Mixed;

with Ada.Text_IO; use Ada.Text_IO;
package Uses_Missing is
   function Fine (X : Integer) return Integer is (X + 1);
   function Column return Integer is (Integer (Col));  --! unsupported not found
end Uses_Missing;

pragma Overflow_Mode (Eliminated);
package Exact is
   function Sum (X : Integer) return Boolean with Import, Post => X + X > X;  --! unsupported `Overflow_Mode`
end Exact;
