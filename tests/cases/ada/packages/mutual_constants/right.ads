with Left;

package Right is
   C : constant Natural := Left.Id (-1);  --! range unknown
   D : Integer := Left.C;
end Right;
